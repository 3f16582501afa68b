// An ordinary kernel, with nothing of texeltap's in it. Its parameters are bound by their types and names.
#include <cmath>
#include <cstdint>

__device__ uint8_t brightened(uint8_t value, float gain) { return std::fmin(std::round(value * gain), 255.0F); }

__global__ void brighten(const uchar4* in, uchar4* out, int width, int height, float gain = 1.5F) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  const uchar4 pixel = in[y * width + x];
  out[y * width + x] =
      make_uchar4(brightened(pixel.x, gain), brightened(pixel.y, gain), brightened(pixel.z, gain), pixel.w);
}
