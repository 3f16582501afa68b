#include "kernels/cuda/select.cuh"
#include "kernels/cuda/windows/sobel.cuh"

namespace tt::cuda {

bool select_sobel_bytes(LaunchList& list, const Pass& pass) {
  const Sobel* const filter = pass.as<Sobel>();
  if (filter == nullptr || !has_rgba8_quads(list.images[pass.inputs[0]])) return false;
  constexpr Extent block{window_threads_across, window_threads_down};
  return add<PlainWriter<Bytes<4>>, AnyWriter>(list, pass, sobel::SobelBytes{*filter},
                                               {grid_for(list, pass, 4 * block.x, sobel::rows * block.y), block});
}

bool select_sobel(LaunchList& list, const Pass& pass) {
  const Sobel* const filter = pass.as<Sobel>();
  constexpr Extent block{32, sobel::SobelColumns::threads / 32};
  return filter != nullptr && add(list, pass, sobel::SobelColumns{*filter},
                                  {grid_for(list, pass, block.x, sobel::float_rows * block.y), block});
}

}  // namespace tt::cuda
