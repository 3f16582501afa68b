// The two ends of a large Gaussian.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/quad_layout.cuh"

namespace tt::cuda {
namespace {

/// With `Factor` for both axes known, all of a thread's fetches are under way at once. 0 stands for any.
template <int Factor>
__global__ void __launch_bounds__(256) reduce(Reduce filter, const __grid_constant__ Reader in, const ImageView out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= out.desc.width || y >= out.desc.height) return;
  if constexpr (Factor > 0) filter.across.factor = filter.down.factor = Factor;
  const int left = (x - filter.across.margin - 1) * filter.across.factor + 1;
  const int top = (y - filter.down.margin - 1) * filter.down.factor + 1;
  const bool direct =
      !in.premultiply && texture_serves(in, left, top, 2 * filter.across.factor - 1, 2 * filter.down.factor - 1);
  const Rgba sum =
      direct ? spread(filter([&](int u, int v) { return in.stored(u, v); }, x, y), in.lanes) : filter(in, x, y);
  const auto store_as = [&]<int Channels>(Texel<float, Channels>) {
    store_value(out, x * Channels * sizeof(float), y, encode<Texel<float, Channels>>(sum, out.desc.lanes()));
  };
  const int channels = out.desc.format.channels;
  channels > 2    ? store_as(Texel<float, 4>{})
  : channels == 2 ? store_as(Texel<float, 2>{})
                  : store_as(Texel<float, 1>{});
}

/// The factor is at least 2, so a quad lies between three columns of the small image.
__global__ void __launch_bounds__(quad_layout::threads)
    enlarge(const Enlarge filter, const __grid_constant__ Reader in, const __grid_constant__ Writer out) {
  auto patch = quad_layout::own_patch<1>();
  const float v = patch.y * filter.step + filter.margin;
  const int top = static_cast<int>(v);
  const int left = static_cast<int>(patch.x * filter.step + filter.margin);
  Rgba columns[3];
#pragma unroll
  for (int i = 0; i < 3; ++i)
    columns[i] = spread(mix(in.stored(left + i, top), in.stored(left + i, top + 1), v - top), in.lanes);
  patch.update([&](Rgba, int x, int) {
    const float u = x * filter.step + filter.margin - left;
    return u < 1 ? mix(columns[0], columns[1], u) : mix(columns[1], columns[2], u - 1);
  });
  write(out, patch);
}

/// Another gather always follows, so the result is pooled f32 and has no steps.
void run_reduce(const Launch& launch) {
  const Reduce& filter = *launch.as<Reduce>();
  const int factor = filter.across.factor == filter.down.factor ? filter.down.factor : 0;
  start(launch,
        factor == 2   ? reduce<2>
        : factor == 3 ? reduce<3>
                      : reduce<0>,
        {grid_for(launch, 32, 8), {32, 8}}, filter, launch.source(), launch.out.view);
}

void run_enlarge(const Launch& launch) {
  start(launch, enlarge, quad_layout::shape_for(launch, 1), *launch.as<Enlarge>(), launch.source(), launch.out);
}

}  // namespace

const TunedKernel reduce_pixels{is<Reduce>, run_reduce};
const TunedKernel enlarge_quads{is<Enlarge>, run_enlarge};

}  // namespace tt::cuda
