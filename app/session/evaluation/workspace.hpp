#pragma once

#include <map>

#include "app/session/evaluation/kernel_files.hpp"
#include "app/session/evaluation/pane_images.hpp"

namespace tt {

/// The images of a document's panes. A frame is `poll`, `request`, `run`, and all its CUDA work shares one map.
class Workspace {
 public:
  Workspace(Mode mode, std::function<void()> wake, Generation generation)
      : mode_(mode), wake_(std::move(wake)), generation_(generation) {}

  /// Another with the same settings, and no panes yet.
  std::unique_ptr<Workspace> blank() const { return std::make_unique<Workspace>(mode_, wake_, generation_); }

  /// Takes in finished work.
  void poll();

  /// Makes and drops panes as the document has them, and gives each its request.
  void request(const Document& document, Sources& sources, const KernelsState& kernels, bool searches_nan);

  /// Starts all that is due, and waits for none of it.
  void run(double scene_time);

  // The rest is about the document of the last `request`, and valid once there has been one.

  PaneImages& active() { return panes_.at(active_); }
  const PaneImages& active() const { return panes_.at(active_); }

  bool any(const auto& holds) const {
    return std::ranges::any_of(panes_, [&](const auto& entry) { return std::invoke(holds, entry.second); });
  }
  bool working_async() const;
  bool loading() const;
  bool empty() const { return panes_.empty(); }
  std::vector<std::string> unallowed_captures() const;

  /// Whether a pane has its frames, and waits for a sheet or an overlay that goes with them.
  bool awaits_layers() const;

  /// Whether a pane's request may still change, once the GPU has told its source's range.
  bool awaits_source_range() const;

  /// Whether each pane has its picture or an error. With `patient`, one that waits for a program does not count as
  /// settled.
  bool settled(bool patient) const;

  /// The same, but during playback the frame on screen will do, and otherwise the display's range must be known too.
  bool ready_for_a_shot() const;

  /// Changes with each new picture or error of any pane.
  std::uint64_t results() const;
  std::uint64_t maps() const { return work_.maps(); }

  /// Returns whether new values have arrived.
  bool read_values(const Document& document, const std::map<int, WantedPixels>& wanted);

  /// Panes that the last `request` did not have are left out.
  std::vector<PaneStatus> status(const Document& document) const;
  Canvas::Content content(const Document& document, std::span<const PaneLayout> layouts, bool flickers) const;

 private:
  Mode mode_;
  std::function<void()> wake_;
  Generation generation_;
  MappedWork work_;
  std::map<int, PaneImages> panes_;
  int active_ = 0;
};

}  // namespace tt
