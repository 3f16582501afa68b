// From a frame that lies on the GPU, in any layout, to the stored one.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/quad_layout.cuh"

namespace tt::cuda {
namespace {

struct Planes {
  Plane at[4];
};

template <class T>
__device__ T sample_at(const Plane& plane, int x, int y) {
  return *reinterpret_cast<const T*>(plane.first + y * plane.y_stride + x * plane.x_stride);
}

/// A chroma sample lies in the middle of its four pixels, and is interpolated from there.
template <class T>
__global__ void __launch_bounds__(quad_layout::threads)
    unpack_yuv(const __grid_constant__ Planes planes, YuvMatrix matrix, const __grid_constant__ Writer out) {
  const ImageDesc& desc = out.view.desc;
  auto patch = quad_layout::own_patch<1>();
  if (patch.x >= desc.width || patch.y >= desc.height) return;
  const auto code = [&](int plane, int x, int y) {
    return static_cast<float>(sample_at<T>(planes.at[plane], x, y) >> (8 * sizeof(T) - matrix.bits));
  };
  const int other_row = clamped(patch.y / 2 + (patch.y % 2 == 0 ? -1 : 1), 0, desc.height / 2 - 1);
  float chroma[2][4];  // From the column before the quad's two to the one after them.
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    const int column = clamped(patch.x / 2 - 1 + i % 4, 0, desc.width / 2 - 1);
    chroma[i / 4][i % 4] = 0.75F * code(1 + i / 4, column, patch.y / 2) + 0.25F * code(1 + i / 4, column, other_row);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const auto across = [&](const float(&v)[4]) { return 0.75F * v[1 + i / 2] + 0.25F * v[i / 2 + i % 2 * 2]; };
    patch.pixels[0][i] =
        matrix.to_rgb(code(0, min(patch.x + i, desc.width - 1), patch.y), across(chroma[0]), across(chroma[1]));
  }
  store<Texel<T, 4>>(out, patch);
}

}  // namespace

void unpack_on_device(const Frame& frame, const ImageView& to, Backend& backend) {
  const Launch launch{.out = {.view = to, .lanes = to.desc.lanes()}, .backend = &backend};
  const auto kernel = to.desc.format.sample == Sample::u8 ? unpack_yuv<unsigned char> : unpack_yuv<unsigned short>;
  start(launch, kernel, quad_layout::shape_for(launch, 1), bits_as<Planes>(frame.planes), frame.yuv.value(),
        launch.out);
}

}  // namespace tt::cuda
