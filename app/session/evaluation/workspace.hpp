#pragma once

#include <map>

#include "app/session/evaluation/kernels/kernel_files.hpp"
#include "app/session/evaluation/panes/pane_images.hpp"

namespace tt {

/// The images of all of a document's panes. Each frame calls `poll`, `request` and `run`, and all of the frame's CUDA
/// work shares one mapping of the GL resources.
class Workspace {
 public:
  Workspace(Mode mode, std::function<void()> wake, Generation generation)
      : mode_(mode), wake_(std::move(wake)), generation_(generation) {}

  /// Returns a new workspace with the same settings and no panes.
  std::unique_ptr<Workspace> blank() const { return std::make_unique<Workspace>(mode_, wake_, generation_); }

  /// Collects finished work.
  void poll();

  /// Creates and destroys panes to match the document, and submits each pane's request.
  void request(const Document& document, Sources& sources, const KernelsState& kernels, bool searches_nan);

  /// Starts all pending work without waiting for any of it.
  void run(double scene_time);

  // The remaining methods refer to the document of the last `request`, and are valid only after the first `request`.

  PaneImages& active() { return panes_.at(active_); }
  const PaneImages& active() const { return panes_.at(active_); }

  bool any(const auto& holds) const {
    return std::ranges::any_of(panes_, [&](const auto& entry) { return std::invoke(holds, entry.second); });
  }
  bool working_async() const;
  bool loading() const;
  bool empty() const { return panes_.empty(); }
  std::vector<std::string> unallowed_captures() const;

  /// Whether any pane has its frames but is still waiting for the matching contact sheet or overlay.
  bool awaits_layers() const;

  /// Whether any pane's request may still change once the GPU has computed its source's value range.
  bool awaits_source_range() const;

  /// Whether every pane has its picture or an error. With `patient`, a pane that is waiting for another program to send
  /// a picture does not count as settled.
  bool settled(bool patient) const;

  /// Whether a screenshot can be taken. It is like `settled`, except that during playback the frame on screen is
  /// enough, and otherwise the display range must be known too.
  bool ready_for_a_shot() const;

  /// Returns a counter that changes with each new picture or error in any pane.
  std::uint64_t results() const;
  std::uint64_t maps() const { return work_.maps(); }

  /// Reads back the `wanted` pixel values, by pane id. Returns whether new values have arrived.
  bool read_values(const Document& document, const std::map<int, WantedPixels>& wanted);

  /// Returns the status of each pane. Panes that were not in the last `request` are omitted.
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
