#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "engine/graph/graph.hpp"
#include "kernels/backend.hpp"

namespace tt {

/// Numbers the source's frames. The same number again repeats a frame, the next one advances, and any other is a jump.
using FrameSerial = std::uint64_t;

/// What temporal stages remember of the previous frame. Unlike the cache, it cannot be worked out again.
class History {
 public:
  /// Returns whether `recalled` has changed.
  bool move_to(FrameSerial serial) {
    const FrameSerial step = serial - std::exchange(serial_, serial);
    if (step == 0) return false;
    std::swap(past_, present_);
    if (step != 1) past_.clear();
    const bool changed = past_.descs != present_.descs;
    present_.clear();
    return changed;
  }

  /// Further inputs for the planner, and the images of those.
  std::span<const InputDesc> recalled() const { return past_.descs; }
  const ImageView& view(std::size_t number) const { return past_.images.at(number)->view; }

  /// Each run of a frame remembers it afresh.
  void begin_run() { present_.clear(); }

  void remember(const std::string& name, const ImageDesc& desc, std::shared_ptr<Image> image) {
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
