// The session's state as one value. Only edits change it, and all that is on the GPU derives from it.
#pragma once

#include <string>
#include <vector>

#include "app/session/document/display.hpp"
#include "app/session/document/inspection.hpp"
#include "app/session/document/overlay.hpp"
#include "app/session/document/view.hpp"
#include "engine/graph/preset.hpp"
#include "media/source.hpp"

namespace tt {

/// An open source, with how it is shown in whichever pane.
struct Source : SourceSpec {
  std::string title;  ///< Its label, with as much of its path as tells it from the others.
  Display display;
  bool filtered = true;       ///< The stack applies to it.
  std::optional<bool> sheet;  ///< Whether its batch is shown as a contact sheet, once the user has said.
  std::vector<Overlay> overlays;
};

/// One picture on the screen. Images are known by name.
struct Pane {
  int id = 0;  ///< It stays while the pane does.
  std::size_t source = 0;
  std::string image;               ///< Empty for the result.
  std::string other{source_name};  ///< What that is held against.
  std::optional<SourceName> reference;
  View view;
  View sheet_view;  ///< A contact sheet is panned and zoomed by itself.
  bool linked = true;

  bool operator==(const Pane&) const = default;
};

struct Document {
  static constexpr std::size_t max_panes = 16;

  /// With one pane, on the first source. Received pictures are filtered only with `filters_received`.
  static Document of(const std::vector<SourceSpec>& sources, Preset preset = {}, bool filters_received = false);

  std::vector<Source> sources;
  std::vector<Pane> panes{Pane{}};
  std::size_t active = 0;  ///< The place of the pane that tools, keys and saves work on.
  bool enlarged = false;   ///< That pane has all the room.
  int lead = 0;            ///< The id of the pane whose view the other linked ones follow.
  Preset preset;
  bool filters_received = false;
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

  const Pane& pane() const { return panes.at(active); }
  const Source& source() const { return source_of(pane()); }
  const Source& source_of(const Pane& pane) const { return sources.at(pane.source); }

  /// Null if there is none.
  const Pane* find_pane(int id) const;

  /// The preset, with no stages if the stack does not apply to the pane's source.
  Preset preset_of(const Pane& pane) const;
  bool filters(const Pane& pane) const;

  /// Whether a pane that shows a batch shows all of it. A stack runs on one entry, so that is opened while one applies.
  bool wants_sheet(const Pane& pane, bool is_array) const;

  /// Every image that the stage at `place` can name.
  std::vector<std::string> images_before(std::size_t place) const;

  /// Every image that a pane can show: inputs, stages, the snapshot and its reference.
  std::vector<std::string> images(const Pane& pane) const;

  /// A pane's two. While one does not exist, as after an undo, the result or the source stands in.
  std::string shown_image(const Pane& pane) const;
  std::string other_image(const Pane& pane) const;

  /// Changes when the active pane's source or other image is another.
  std::string compared_pictures() const;

  /// The same for what each source is scored against, whichever of them is active.
  std::string scored_against() const;

  /// The preset's, and those that the pane shows or compares with.
  std::map<std::string, SourceName> needed_inputs(const Pane& pane) const;

  /// The first input, table or kernel that the stack needs and that does not exist, or nothing.
  Path missing_file() const;
};

/// Gives each source its `title`.
void give_titles(std::vector<Source>& sources);

}  // namespace tt
