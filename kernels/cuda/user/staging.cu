#include "core/cuda/owners.hpp"
#include "kernels/cuda/pixelwise/stored_as.cuh"
#include "kernels/cuda/user/staging.hpp"

namespace tt::cuda {
namespace {

using rtc::DenseLayout;

constexpr dim3 block(32, 8);

template <class T>
constexpr bool counts_levels = std::is_integral_v<T> && !std::is_same_v<StoredAs<T>, T>;

template <class T, class Byte>
__device__ auto& sample_at(Byte* data, const DenseLayout& layout, int x, int y, int channel) {
  const int place = layout.blue_first && channel < 3 ? 2 - channel : channel;
  using Sample = std::conditional_t<std::is_const_v<Byte>, const T, T>;
  return *reinterpret_cast<Sample*>(data + y * layout.row + x * layout.column + place * layout.channel);
}

template <class T>
__device__ T narrowed(float value) {
  if constexpr (counts_levels<T>) {
    return static_cast<T>(rintf(value * 255));
  } else if constexpr (std::is_same_v<T, double>) {
    return value;
  } else {
    return from_float<T>(value);
  }
}

template <class T>
__device__ float widened(T sample) {
  if constexpr (counts_levels<T>) {
    return static_cast<float>(sample) / 255;
  } else if constexpr (std::is_same_v<StoredAs<T>, T>) {
    return to_float(sample);
  } else {
    return static_cast<float>(sample);
  }
}

/// With no texture, it writes NaN to floats and a chequer of magenta to integers.
template <class T>
__global__ void write_dense(const __grid_constant__ Reader in, unsigned char* to,
                            const __grid_constant__ DenseLayout layout) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= layout.width || y >= layout.height) return;
  const auto on = static_cast<float>((x / 4 + y / 4) % 2);
  Rgba c = std::is_integral_v<T> ? Rgba{on, 0, on, 1} : splat(NAN);
  if (in.view.texture != 0) c = layout.channels == in.view.desc.format.channels ? in.stored(x, y) : in(x, y);
  if (layout.channels == 1 && in.view.desc.format.channels > 2) c.r = luma(c);
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    if (i < layout.channels) sample_at<T>(to, layout, x, y, i) = narrowed<T>(lane_of(c, i));
  }
}

template <class T>
__global__ void read_dense(const unsigned char* from, const __grid_constant__ DenseLayout layout, const ImageView out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= layout.width || y >= layout.height) return;
  const int channels = out.desc.format.channels;
  const auto lane = [&](int i) { return i < channels ? widened(sample_at<T>(from, layout, x, y, i)) : 1.0F; };
  const Rgba c{lane(0), lane(1), lane(2), lane(3)};
  // The stack's result may have another sample type than the kernel's.
  switch (out.desc.format.sample) {
    case Sample::u8: return store_unpacked<unsigned char>(out, x, y, c, channels);
    case Sample::u16: return store_unpacked<unsigned short>(out, x, y, c, channels);
    case Sample::f16: return store_unpacked<Half>(out, x, y, c, channels);
    default: return store_unpacked<float>(out, x, y, c, channels);
  }
}

__global__ void copy_words(const ImageView from, const ImageView to) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= to.desc.width || y >= to.desc.height) return;
  store_value(to, x * sizeof(uint4), y,
              from.data != nullptr ? from.row<uint4>(y)[x] : surf2Dread<uint4>(from.surface, x * sizeof(uint4), y));
}

dim3 grid_for(int width, int height) { return dim3(divide_up(width, block.x), divide_up(height, block.y)); }

}  // namespace

void image_to_dense(const ImageView& from, unsigned char* to, const DenseLayout& layout, StreamHandle stream) {
  const auto kernel = with_number_type(layout.number, []<class T>(T) {
    return static_cast<void (*)(Reader, unsigned char*, DenseLayout)>(write_dense<T>);
  });
  kernel<<<grid_for(layout.width, layout.height), block, 0, stream>>>(Reader{from, from.desc.lanes()}, to, layout);
  check(cudaGetLastError(), "launch a kernel");
}

void mark_dense(unsigned char* to, const DenseLayout& layout, StreamHandle stream) {
  image_to_dense({.desc = {0, 0, {Sample::f32, 1}}}, to, layout, stream);
}

void dense_to_image(const unsigned char* from, const DenseLayout& layout, const ImageView& to, StreamHandle stream) {
  const auto kernel = with_number_type(layout.number, []<class T>(T) {
    return static_cast<void (*)(const unsigned char*, DenseLayout, ImageView)>(read_dense<T>);
  });
  kernel<<<grid_for(layout.width, layout.height), block, 0, stream>>>(from, layout, to);
  check(cudaGetLastError(), "launch a kernel");
}

void copy_bits(const ImageView& from, const ImageView& to, StreamHandle stream) {
  copy_words<<<grid_for(to.desc.width, to.desc.height), block, 0, stream>>>(from, to);
  check(cudaGetLastError(), "launch a kernel");
}

}  // namespace tt::cuda
