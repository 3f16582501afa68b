#pragma once

#include <type_traits>

#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {

/// The sample type in which numbers of type `T` are stored.
template <class T>
using StoredAs = std::conditional_t<std::is_same_v<T, Half> || (std::is_unsigned_v<T> && sizeof(T) < 4), T, float>;

/// Writes a pixel that `Planes::read<T>` returned into an image in the stored layout.
template <class T>
__device__ void store_unpacked(const ImageView& out, int x, int y, Rgba c, int channels) {
  const auto store_as = [&]<class Stored>(Stored) {
    store_value(out, x * sizeof(Stored), y, encode<Stored>(c, Lanes::pair));
  };
  if (channels > 2) return store_as(Texel<StoredAs<T>, 4>{});
  channels == 1 ? store_as(Texel<StoredAs<T>, 1>{}) : store_as(Texel<StoredAs<T>, 2>{});
}

}  // namespace tt::cuda
