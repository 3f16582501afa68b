// The edits, which are the only way to change a document.
#pragma once

#include <variant>

#include "app/session/document/document.hpp"

namespace tt {
namespace edit {

// Stages are identified by name, which stays valid when an edit arrives late, for example from a file dialog.
// clang-format off
struct AddStage { std::string filter; };
struct RemoveStage { std::string stage; };
struct DuplicateStage { std::string stage; };
struct ResetStage { std::string stage; };
struct MoveStage { std::string stage; std::size_t place; };
struct Bypass { std::string stage; bool bypassed; };
struct SetFrom { std::string stage; std::string image; };
/// Sets a parameter. Consecutive changes with the same non-zero `gesture` are merged into one undo step.
struct SetValue { std::string stage; std::string key; Value value; int gesture = 0; };
struct TypeValue { std::string stage; std::string key; std::string text; };
/// Points an image parameter at a source, which becomes a named input, or a file parameter at a path.
struct UseSource { std::string stage; std::string key; SourceName source; };
/// Replaces the path `from` with `to` everywhere in the preset.
struct Relocate { Path from; Path to; };
struct LoadPreset { Preset preset; };
/// Replaces the stack with the same stages bound to other builds of their kernel files. It adds no undo step.
struct Rebind { Stack stack; };
struct Undo {};
struct Redo {};
/// Adds the sources that are not open yet to the list and, with `shows_first`, shows the first source.
struct OpenSources { std::vector<SourceSpec> sources; bool shows_first = true; };
/// Activates a pane that shows the source at index `place`, or else shows that source in the active pane.
struct SelectSource { std::size_t place; };
/// Moves these sources to the front of the list, in this order. Every pane keeps its source.
struct SortSources { std::vector<SourceName> first; };
/// Handles a picture that a program has sent under a new name: it is added to the sources and given a pane.
struct Receive { std::string name; };
/// Handles an overlay that a program has sent. The picture under it is added to the sources if necessary.
struct ReceiveOverlay { Overlay overlay; };
/// Changes how the current source's file is read. An empty value removes the option.
struct SetReadOption { std::string key; std::string value; };
struct CloseSource { std::size_t place; };
/// Removes a source from the source list, the named inputs and the reference.
struct ForgetSource { std::string text; };
// The next four edits apply to the active pane's source.
struct SetDisplay { Display display; };
struct SetFiltered { bool filtered; };
struct SetSheet { bool sheet; };
struct SetOverlays { std::vector<Overlay> overlays; };
/// Adds an overlay to the source that has the name `source`.
struct AddOverlay { SourceName source; Overlay overlay; };
// Panes are identified by id.
/// Sets a pane's view. Linked panes follow a change of zoom or centre.
struct SetView { int pane; View view; };
/// Replaces the pane that has the same id as `pane`.
struct SetPane { Pane pane; };
/// Adds a pane with a new id and makes it active.
struct AddPane { Pane pane; };
struct ClosePane { int pane; };
struct SelectPane { int pane; };
struct Enlarge { bool enlarged; };
/// Gives each source its own pane or, if there is only one source, each stage. If they all have a pane already, it
/// closes every pane except the active one.
struct Tile {};
struct SetInspection { Inspection inspection; };
/// `SetSnapshot` and `SetReference` also select their image as the one to compare with.
struct SetSnapshot { Frame frame; };
struct SetReference { SourceName source; };
/// Restores the sources, panes and preset of a saved document. The change of preset can be undone.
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

/// Applies an edit. If it throws, the document is unchanged.
void apply_edit(Document& document, const Edit& edit);

}  // namespace tt
