#include "core/cuda/owners.hpp"
#include "tests/gpu/routes.hpp"

namespace tt::test {
namespace {

template <class From, class To>
__global__ void swap_channels(From from, To to) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y;
  if (x >= from.width) return;
  const auto texel = from.read(x, y);
  auto swapped = texel;
  swapped.channel[0] = texel.channel[texel.channels - 1];
  swapped.channel[texel.channels - 1] = texel.channel[0];
  to.write(x, y, swapped);
}

template <class From, class To>
void start(From from, To to) {
  swap_channels<<<dim3(divide_up(from.width, 64), from.height), 64>>>(from, to);
  cuda::check(cudaGetLastError(), "start a test's kernel");
}

/// `with_texel_type` for a function that runs only on the host.
template <class Function>
void with_type_of(const GlImage& image, Function function) {
  const auto try_each = [&]<class T>(T) {
    const auto try_one = [&](auto texel) {
      if (texel.format.stored_like(image.desc().format)) function(texel);
    };
    try_one(Texel<T, 1>{}), try_one(Texel<T, 2>{}), try_one(Texel<T, 4>{});
  };
  try_each(std::uint8_t{}), try_each(std::uint16_t{}), try_each(Half{}), try_each(float{});
}

}  // namespace

void swap_texture_to_surface(const Mapping& mapping, const GlImage& from, const GlTexture& to) {
  with_type_of(from, [&]<class T>(T) { start(mapping.texture<T>(from), mapping.surface<T>(to)); });
}

void swap_surface_in_place(const Mapping& mapping, const GlTexture& image) {
  with_type_of(image, [&]<class T>(T) { start(mapping.surface<T>(image), mapping.surface<T>(image)); });
}

void swap_texture_to_pitched(const Mapping& mapping, const GlImage& from, const PixelBuffer& to) {
  with_type_of(from, [&]<class T>(T) { start(mapping.texture<T>(from), mapping.pitched<T>(to)); });
}

void swap_pitched_in_place(const Mapping& mapping, const PixelBuffer& image) {
  with_type_of(image, [&]<class T>(T) { start(mapping.pitched<T>(image), mapping.pitched<T>(image)); });
}

}  // namespace tt::test
