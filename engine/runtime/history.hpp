#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "engine/graph/graph.hpp"
#include "kernels/backend.hpp"

namespace tt {

/// The serial number of a source frame. The same number repeats the frame, the next number advances by one frame, and
/// any other is a seek.
using FrameSerial = std::uint64_t;

/// The images that temporal stages keep from the previous frame. Unlike cached results, they cannot be recomputed.
class History {
 public:
  /// Moves to the frame `serial`. Returns whether `previous_states()` has changed.
  bool move_to(FrameSerial serial) {
    const FrameSerial step = serial - std::exchange(serial_, serial);
    if (step == 0) return false;
    std::swap(past_, present_);
    if (step != 1) past_.clear();
    const bool changed = past_.descs != present_.descs;
    present_.clear();
    return changed;
  }

  /// The previous frame's images, as extra inputs for the planner. `view` returns their pixels.
  std::span<const InputDesc> previous_states() const { return past_.descs; }
  const ImageView& view(std::size_t number) const { return past_.images.at(number)->view; }

  /// Discards what an earlier run of the current frame kept, as each run records it again.
  void begin_run() { present_.clear(); }

  void save_state(const std::string& name, const ImageDesc& desc, std::shared_ptr<Image> image) {
    present_.descs.push_back({name, desc});
    present_.images.push_back(std::move(image));
  }

 private:
  struct Memories {
    std::vector<InputDesc> descs;
    std::vector<std::shared_ptr<Image>> images;

    void clear() {
      descs.clear();
      images.clear();
    }
  };

  FrameSerial serial_ = 0;
  Memories past_;
  Memories present_;
};

}  // namespace tt
