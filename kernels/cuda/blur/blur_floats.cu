#include "kernels/cuda/blur/blur_floats.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_float_blur(LaunchList& list, const Pass& pass) {
  const SymmetricBlur* const filter = pass.as<SymmetricBlur>();
  if (filter == nullptr) return false;
  float_blur::Taps taps{filter->radius, {}};
  for (int i = 0; i <= 2 * filter->radius; ++i) taps.in_order[i] = filter->taps[std::abs(i - filter->radius)];
  const auto config = [&](const auto& tile) {
    return LaunchConfig{grid_for(list, pass, tile.tile_width(), tile.tile_height()), {tile.threads}};
  };
  // Narrow blocks overlap their loading and their arithmetic better, but lose more to their margins.
  const SeparableTile<float_blur::Taps, 256> wide{taps};
  const SeparableTile<float_blur::Taps, 128> narrow{taps};
  return filter->radius > 12 ? add(list, pass, wide, config(wide))
                             : add<PlainWriter<Texel<float, 4>>, AnyWriter>(list, pass, narrow, config(narrow));
}

}  // namespace tt::cuda
