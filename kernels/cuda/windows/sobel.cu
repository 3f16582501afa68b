#include "kernels/cuda/select.cuh"
#include "kernels/cuda/windows/sobel.cuh"

namespace tt::cuda {

bool select_sobel_bytes(LaunchList& list, const Pass& pass) {
  const Sobel* const filter = pass.as<Sobel>();
  return filter != nullptr && has_rgba8_quads(list.images[pass.inputs[0]]) &&
         add<sobel::SobelBytes, PlainWriter<Bytes<4>>, AnyWriter>(list, pass, *filter);
}

bool select_sobel(LaunchList& list, const Pass& pass) {
  return pass.as<Sobel>() != nullptr && add<sobel::SobelColumns>(list, pass, *pass.as<Sobel>());
}

}  // namespace tt::cuda
