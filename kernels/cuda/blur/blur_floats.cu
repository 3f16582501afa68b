#include "kernels/cuda/blur/blur_floats.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_float_blur(LaunchList& list, const Pass& pass) {
  const SymmetricBlur* const filter = pass.as<SymmetricBlur>();
  if (filter == nullptr) return false;
  // Narrow blocks overlap their loading and their arithmetic better, but lose more to their margins.
  using Wide = SeparableTile<float_blur::Taps, 256>;
  using Narrow = SeparableTile<float_blur::Taps, 128>;
  return filter->radius > 12 ? add<Wide>(list, pass, *filter)
                             : add<Narrow, PlainWriter<Texel<float, 4>>, AnyWriter>(list, pass, *filter);
}

}  // namespace tt::cuda
