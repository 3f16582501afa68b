// Pixel types for filters that weight neighbours by similarity. Pixels are scaled once, on their way into shared
// memory, so that a weight is 2^-(squared distance). Only the lanes that matter are stored.
#pragma once

#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {

/// A pre-scaled pixel. `Count` is 1 for grey, 3 where there is no alpha, or 4.
template <int Count>
struct alignas(Count == 1 ? 4 : 16) Scaled {
  float lanes[Count];

  /// The scale factor of one lane. `scale` comes from `channel_scale`, which divides grey's weight among three lanes.
  __device__ static float factor(Rgba scale, int lane) {
    return Count == 1 ? scale.r * 1.7320508F : lane_of(scale, lane);
  }

  __device__ static Scaled of(Rgba c, Rgba scale) {
    Scaled scaled;
#pragma unroll
    for (int i = 0; i < Count; ++i) scaled.lanes[i] = lane_of(c, i) * factor(scale, i);
    return scaled;
  }

  __device__ float squared_distance(const Scaled& other, float start) const {
#pragma unroll
    for (int i = 0; i < Count; ++i) start = fmaf(lanes[i] - other.lanes[i], lanes[i] - other.lanes[i], start);
    return start;
  }
};

template <int Count>
struct WeightedMean {
  float sums[Count];
  float total;

  __device__ void add(const Scaled<Count>& value, float squared_distance) {
    const float weight = fast_exp2(-squared_distance);
    total += weight;
#pragma unroll
    for (int i = 0; i < Count; ++i) sums[i] = fmaf(value.lanes[i], weight, sums[i]);
  }

  __device__ Rgba result(Rgba scale) const {
    const auto lane = [&](int i) { return sums[i % Count] * fast_reciprocal(total * Scaled<Count>::factor(scale, i)); };
    return {lane(0), lane(1), lane(2), Count == 4 && scale.a > 0 ? lane(3) : 1.0F};
  }
};

}  // namespace tt::cuda
