// The edits that alone change a document.
#pragma once

#include <variant>

#include "app/session/document/document.hpp"

namespace tt {
namespace edit {

// Stages are known by name, which still holds when an edit arrives late, as from a file dialog.
// clang-format off
struct AddStage { std::string filter; };
struct RemoveStage { std::string stage; };
struct DuplicateStage { std::string stage; };
struct ResetStage { std::string stage; };
struct MoveStage { std::string stage; std::size_t place; };
struct Bypass { std::string stage; bool bypassed; };
struct SetFrom { std::string stage; std::string image; };
/// Changes in a row with the same `gesture`, other than 0, are one step to undo.
struct SetValue { std::string stage; std::string key; Value value; int gesture = 0; };
struct TypeValue { std::string stage; std::string key; std::string text; };
/// Points an image parameter at a source, which becomes a named input, or a file parameter at a path.
struct UseSource { std::string stage; std::string key; SourceName source; };
/// Wherever the preset names one file, it then names the other.
struct Relocate { Path from; Path to; };
struct LoadPreset { Preset preset; };
/// The same stages, with other builds of their kernel files. It is no step to undo.
struct Rebind { Stack stack; };
struct Undo {};
struct Redo {};
/// Lists those that are not open yet, and shows the first.
struct OpenSources { std::vector<SourceSpec> sources; bool shows_first = true; };
/// Activates a pane that shows it, or else shows it in the active pane.
struct SelectSource { std::size_t place; };
/// These come first, in this order, and the others follow. Every pane keeps its source.
struct SortSources { std::vector<SourceName> first; };
/// A program has sent a new name. It is listed, and takes a pane.
struct Receive { std::string name; };
/// A program has sent an overlay. Its picture is listed if it is not yet.
struct ReceiveOverlay { Overlay overlay; };
/// Changes how the current source's file is read. An empty value takes the option away.
struct SetReadOption { std::string key; std::string value; };
struct CloseSource { std::size_t place; };
/// Takes it out of the sources, the inputs and the reference.
struct ForgetSource { std::string text; };
// These four are about the active pane's source.
struct SetDisplay { Display display; };
struct SetFiltered { bool filtered; };
struct SetSheet { bool sheet; };
struct SetOverlays { std::vector<Overlay> overlays; };
/// `source` is known by name.
struct AddOverlay { SourceName source; Overlay overlay; };
// Panes are known by id.
/// Linked panes follow a change of its zoom or centre.
struct SetView { int pane; View view; };
/// Changes the pane that has its id.
struct SetPane { Pane pane; };
/// It gets a new id, and becomes the active one.
struct AddPane { Pane pane; };
struct ClosePane { int pane; };
struct SelectPane { int pane; };
struct Enlarge { bool enlarged; };
/// Gives each source a pane or, if there is only one, each of its stages. If they have one, only the active pane stays.
struct Tile {};
struct SetInspection { Inspection inspection; };
/// These two also make it the image to compare with.
struct SetSnapshot { Frame frame; };
struct SetReference { SourceName source; };
/// Takes the sources, the panes and, as a step that can be undone, the preset of a saved document.
struct Restore { Document document; };
struct Play { bool playing; };
struct Loop { bool loop; };
struct SetSpeed { double speed; };
// clang-format on

}  // namespace edit

using Edit = std::variant<edit::AddStage, edit::RemoveStage, edit::DuplicateStage, edit::ResetStage, edit::MoveStage,
                          edit::Bypass, edit::SetFrom, edit::SetValue, edit::TypeValue, edit::UseSource, edit::Relocate,
                          edit::LoadPreset, edit::Rebind, edit::Undo, edit::Redo, edit::OpenSources, edit::SelectSource,
                          edit::SortSources, edit::SetReadOption, edit::CloseSource, edit::ForgetSource, edit::Receive,
                          edit::ReceiveOverlay, edit::SetDisplay, edit::SetFiltered, edit::SetSheet, edit::SetOverlays,
                          edit::AddOverlay, edit::SetView, edit::SetPane, edit::AddPane, edit::ClosePane,
                          edit::SelectPane, edit::Enlarge, edit::Tile, edit::SetInspection, edit::SetSnapshot,
                          edit::SetReference, edit::Restore, edit::Play, edit::Loop, edit::SetSpeed>;

/// If it throws, the document is as it was.
void apply_edit(Document& document, const Edit& edit);

}  // namespace tt
