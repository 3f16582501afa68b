#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "core/cuda/owners.hpp"
#include "core/pixels/frame.hpp"

namespace tt::bench {

/// The number of images that are used in rotation, so that the next one is never in the GPU's cache.
inline constexpr int rotation = 6;

/// Queues the work on one of the images.
using Work = std::function<void(int image)>;

double median(std::vector<double> values);

/// The median time of `work` in microseconds, between CUDA events and after a warm-up.
double time_on_gpu(cudaStream_t stream, const Work& work,
                   std::chrono::milliseconds warm_up = std::chrono::milliseconds(40));

/// Returns the median wall-clock times of two workloads. They are interleaved, so that both run at the same clock
/// rates.
std::pair<double, double> time_by_turns(const Work& first, const Work& second);

/// Unpadded device memory for the baseline copy and for other libraries: `rotation` sources, and as many results.
class LinearImages {
 public:
  explicit LinearImages(const std::vector<Frame>& frames);

  const ImageDesc& desc() const { return desc_; }
  void* source(int image) const { return memory_[image].get(); }
  void* result(int image) const { return memory_[rotation + image].get(); }
  void* scratch() const { return memory_.back().get(); }

  double time_copy(cudaStream_t stream) const;

 private:
  ImageDesc desc_;
  std::vector<cuda::DeviceMemory> memory_;
};

}  // namespace tt::bench
