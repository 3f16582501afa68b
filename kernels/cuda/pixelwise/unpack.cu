// Between the stored layout and a frame that lies on the GPU in any other.
#include "core/cuda/owners.hpp"
#include "kernels/cuda/copies.hpp"
#include "kernels/cuda/pixelwise/stored_as.cuh"

namespace tt::cuda {
namespace {

constexpr dim3 block(32, 8);

template <class T>
__global__ void unpack_planes(const __grid_constant__ Planes planes, const ImageView out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= out.desc.width || y >= out.desc.height) return;
  store_unpacked<T>(out, x, y, planes.read<T>(x, y), planes.channels);
}

template <class T>
__global__ void pack_planes(const __grid_constant__ Reader in, int top, const __grid_constant__ Planes planes,
                            int rows) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= in.view.desc.width || y >= rows) return;
  const Rgba c = in.stored(x, top + y);
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const T sample = from_float<T>(lane_of(c, i));
    if (i >= planes.channels) break;
    if (unsigned char* const to = planes.at[i].at(x, y); reinterpret_cast<std::uintptr_t>(to) % sizeof(T) == 0) {
      *reinterpret_cast<T*>(to) = sample;
    } else {
      // See `Plane::load`.
      for (int k = 0; k < sizeof(T); ++k)
        static_cast<volatile unsigned char*>(to)[k] = reinterpret_cast<const unsigned char*>(&sample)[k];
    }
  }
}

using Unpacker = void (*)(Planes, ImageView);

Unpacker unpacker_of(Number number) {
  return with_number_type(number, []<class T>(T) -> Unpacker { return unpack_planes<T>; });
}

dim3 grid_for(const ImageDesc& desc) { return dim3(divide_up(desc.width, block.x), divide_up(desc.height, block.y)); }

}  // namespace

void unpack_on_device(const Frame& frame, const ImageView& to, StreamHandle stream) {
  unpacker_of(frame.as_planes().number)<<<grid_for(to.desc), block, 0, stream>>>(frame.as_planes(), to);
  check(cudaGetLastError(), "launch a kernel");
}

void pack_on_device(const ImageView& from, int top, const Frame& to, StreamHandle stream) {
  constexpr std::array packers{pack_planes<unsigned char>, pack_planes<unsigned short>, pack_planes<Half>,
                               pack_planes<float>};
  const auto kernel =
      to.number == Number::bf16 ? pack_planes<Bfloat> : packers.at(static_cast<int>(to.desc.format.sample));
  kernel<<<grid_for(to.desc), block, 0, stream>>>(Reader{from}, top, to.as_planes(), to.desc.height);
  check(cudaGetLastError(), "launch a kernel");
}

}  // namespace tt::cuda
