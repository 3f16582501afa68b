// The session's state as one value. Only edits change it, and all GPU state is derived from it.
#pragma once

#include <string>
#include <vector>

#include "app/session/document/display.hpp"
#include "app/session/document/inspection.hpp"
#include "app/session/document/overlay.hpp"
#include "app/session/document/view.hpp"
#include "engine/graph/preset.hpp"
#include "media/sources/source.hpp"

namespace tt {

/// An open source and its display settings, which apply in every pane that shows it.
struct Source : SourceSpec {
  std::string title;  ///< The source's label, with enough of its path to distinguish it from the other sources.
  Display display;
  bool filtered = true;       ///< Whether the filter stack is applied to this source.
  std::optional<bool> sheet;  ///< Whether a batch is shown as a contact sheet. Unset until the user chooses.
  std::vector<Overlay> overlays;
};

/// One image view in the window. It refers to images by name.
struct Pane {
  int id = 0;  ///< Stable for the lifetime of the pane.
  std::size_t source = 0;
  std::string image;               ///< The name of the image to show, or empty for the stack's result.
  std::string other{source_name};  ///< The name of the image that `image` is compared with.
  std::optional<SourceName> reference;
  View view;
  View sheet_view;  ///< The contact sheet's pan and zoom, which are independent of `view`.
  bool linked = true;

  bool operator==(const Pane&) const = default;
};

struct Document {
  static constexpr std::size_t max_panes = 16;

  /// Creates a document with one pane, which shows the first source. The stack is applied to pictures received from
  /// other programs only if `filters_received` is set.
  static Document of(const std::vector<SourceSpec>& sources, Preset preset = {}, bool filters_received = false);

  std::vector<Source> sources;
  std::vector<Pane> panes{Pane{}};
  std::size_t active = 0;  ///< The index of the pane that tools, shortcuts and saves act on.
  bool enlarged = false;   ///< Whether the active pane is maximised.
  int lead = 0;            ///< The id of the pane whose view the other linked ones follow.
  Preset preset;
  bool filters_received = false;
  Inspection inspection;
  Frame snapshot;  ///< The pinned snapshot. Empty until the user pins one.
  bool playing = true;
  bool loop = true;
  double speed = 1;
  std::string edited_stage;  ///< The name of the stage whose parameters changed last.

  std::vector<Preset> undo;
  std::vector<Preset> redo;
  int gesture = 0;  ///< The gesture id of the last change. See `edit::SetValue`.

  /// Whether the stack is still the unedited demo stack of a start without sources. If so, it is cleared when the first
  /// real source is opened.
  bool demo = false;

  const Pane& pane() const { return panes.at(active); }
  const Source& source() const { return source_of(pane()); }
  const Source& source_of(const Pane& pane) const { return sources.at(pane.source); }

  /// Returns the pane with this id, or null if there is none.
  const Pane* find_pane(int id) const;

  /// Returns the preset for a pane. It has no stages if the stack does not apply to the pane's source.
  Preset preset_of(const Pane& pane) const;
  bool filters(const Pane& pane) const;

  /// Whether a pane that shows a batch shows all of it as a contact sheet. A stack runs on a single batch item, so by
  /// default that item is shown instead while a stack applies.
  bool wants_sheet(const Pane& pane, bool is_array) const;

  /// Returns the names of all images that the stage at index `place` can read.
  std::vector<std::string> images_before(std::size_t place) const;

  /// Returns the names of all images that a pane can show: inputs, stages, the snapshot and the pane's reference.
  std::vector<std::string> images(const Pane& pane) const;

  /// These return the names of the image that a pane shows and of the image that it is compared with. If either does
  /// not exist, for example after an undo, they fall back to the result and the source respectively.
  std::string shown_image(const Pane& pane) const;
  std::string other_image(const Pane& pane) const;

  /// Returns a key that changes when the active pane's source or comparison image is switched.
  std::string compared_pictures() const;

  /// Returns a key that identifies the image that sources are scored against. It does not depend on the active source.
  std::string scored_against() const;

  /// Returns the named inputs that the preset needs, plus those that the pane shows or compares with.
  std::map<std::string, SourceName> needed_inputs(const Pane& pane) const;

  /// Returns the first input, lookup table or kernel file that the stack needs but that does not exist, or an empty
  /// path.
  Path missing_file() const;
};

/// Gives each source its `title`.
void give_titles(std::vector<Source>& sources);

}  // namespace tt
