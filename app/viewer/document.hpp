// The viewer's state as one value, and the edits that alone change it. All that is on the GPU derives from it.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "app/viewer/inspection.hpp"
#include "app/viewer/view.hpp"
#include "engine/graph/preset.hpp"
#include "media/source.hpp"

namespace tt {

struct Document {
  std::vector<SourceSpec> sources;
  std::size_t current = 0;
  Preset preset;
  View view;
  Inspection inspection;
  Frame snapshot;  ///< Empty until one is pinned.
  bool playing = true;
  bool loop = true;
  double speed = 1;
  std::string edited_stage;  ///< The one whose values changed last.

  std::vector<Preset> undo;
  std::vector<Preset> redo;
  int gesture = 0;  ///< Of the last change.

  /// The stack is the one for an empty start, and untouched. It goes with the first real source.
  bool demo = false;

  const SourceSpec& source() const { return sources.at(current); }

  /// Every image that the stage at `place` can name.
  std::vector<std::string> images_before(std::size_t place) const;

  /// Those, for a place after the last stage, and the snapshot and the reference.
  std::vector<std::string> images() const;

  /// The inspection's two. While one does not exist, as after an undo, the result or the source stands in.
  std::string shown_image() const;
  std::string other_image() const;

  /// Changes when the source or the other image is another.
  std::string compared_pictures() const;

  /// The preset's, and those that are shown or compared with.
  std::map<std::string, SourceName> needed_inputs() const;

  /// The first input, table or kernel that the stack needs and that does not exist, or nothing.
  Path missing_file() const;
};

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
struct SelectSource { std::size_t place; };
/// Changes how the current source's file is read. An empty value takes the option away.
struct SetReadOption { std::string key; std::string value; };
struct CloseSource { std::size_t place; };
/// Takes it out of the sources, the inputs and the reference.
struct ForgetSource { std::string text; };
struct SetView { View view; };
struct SetInspection { Inspection inspection; };
/// These two also make it the image to compare with.
struct SetSnapshot { Frame frame; };
struct SetReference { SourceName source; };
/// Takes the sources, the view and, as a step that can be undone, the preset of a document that was left behind.
struct Restore { Document document; };
struct Play { bool playing; };
struct Loop { bool loop; };
struct SetSpeed { double speed; };
// clang-format on

}  // namespace edit

using Edit =
    std::variant<edit::AddStage, edit::RemoveStage, edit::DuplicateStage, edit::ResetStage, edit::MoveStage,
                 edit::Bypass, edit::SetFrom, edit::SetValue, edit::TypeValue, edit::UseSource, edit::Relocate,
                 edit::LoadPreset, edit::Rebind, edit::Undo, edit::Redo, edit::OpenSources, edit::SelectSource,
                 edit::SetReadOption, edit::CloseSource, edit::ForgetSource, edit::SetView, edit::SetInspection,
                 edit::SetSnapshot, edit::SetReference, edit::Restore, edit::Play, edit::Loop, edit::SetSpeed>;

/// If it throws, the document is as it was.
void apply_edit(Document& document, const Edit& edit);

}  // namespace tt
