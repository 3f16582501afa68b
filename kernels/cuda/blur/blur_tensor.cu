#include <algorithm>

#include "kernels/cuda/blur/blur_tensor.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {
namespace {

using namespace tensor_blur;

HalfTaps half_taps(const SymmetricBlur& blur, bool computed) {
  HalfTaps taps{};
  float sum = 0;
  for (int i = 0; i <= blur.radius; ++i) {
    taps.by_distance[i] = to_half(blur.taps[i] * tap_scale);
    sum += to_float(taps.by_distance[i]) * (i == 0 ? 1 : 2);
  }
  taps.unit = (computed ? 1 : 0x1p24F / 255) / (sum * sum);
  return taps;
}

// Each strip starts with turns that give no result, so strips are as tall as they can be while one wave of blocks fills
// the GPU. Where that would be very few rows of them, the last wave's gaps cost more.
template <int Blocks, bool Computed = false>
bool add_blur(LaunchList& list, const Pass& pass, const SymmetricBlur& filter) {
  using Algorithm = TensorBlur<Blocks, Computed>;
  const ImageDesc desc = list.desc(pass.output);
  const bool light = list.needs_generated_kernel(pass) || PlainWriter<Bytes<4>>::suits(list, pass);
  const int resident = Algorithm::min_blocks(light) * list.target.multiprocessors;
  const int rows = resident / divide_up(desc.width, side * warps) / list.entries;
  const int strip_height = side * (rows < 4 ? 16 : greater(divide_up(desc.height, side * rows), 2));
  const Algorithm algorithm{half_taps(filter, Computed), strip_height};
  const LaunchConfig config{grid_for(list, pass, side * warps, strip_height), {32, warps}};
  if constexpr (Computed) {
    return append(list, generated_launch(pass, algorithm, config));
  } else {
    return add<PlainWriter<Bytes<4>>, AnyWriter>(list, pass, algorithm, config);
  }
}

}  // namespace

bool blurs_computed_bytes(const LaunchList& list, const Pass& pass) {
  const SymmetricBlur* const blur = pass.as<SymmetricBlur>();
  const Pass* const steps = pass.maker_of(pass.inputs[0]);
  return blur != nullptr && blur->radius <= 16 && steps != nullptr && steps->pointwise() && !pass.premultiply &&
         pass.border != Border::zero && has_rgba8_quads(list.images[steps->inputs[0]]) &&
         std::all_of(steps->steps.begin(), steps->steps.end(),
                     [](const Step& step) { return step.filter.keeps_unit_range; });
}

bool select_tensor_blur(LaunchList& list, const Pass& pass) {
  if (blurs_computed_bytes(list, pass)) {
    const SymmetricBlur& blur = *pass.as<SymmetricBlur>();
    return blur.radius <= 8 ? add_blur<2, true>(list, pass, blur) : add_blur<3, true>(list, pass, blur);
  }
  if (!reads_rgba8(list, pass)) return false;
  SymmetricBlur filter;
  if (const Box* const box = pass.as<Box>(); box != nullptr && box->radius <= SymmetricBlur::max_radius) {
    filter.radius = box->radius;
    for (float& tap : filter.taps) tap = 1.0F / (2 * filter.radius + 1);
  } else if (const SymmetricBlur* const blur = pass.as<SymmetricBlur>()) {
    filter = *blur;
  } else {
    return false;
  }
  if (filter.radius <= 8) return add_blur<2>(list, pass, filter);
  if (filter.radius <= 16) return add_blur<3>(list, pass, filter);
  if (filter.radius <= 24) return add_blur<4>(list, pass, filter);
  return filter.radius <= 32 ? add_blur<5>(list, pass, filter) : add_blur<max_blocks>(list, pass, filter);
}

}  // namespace tt::cuda
