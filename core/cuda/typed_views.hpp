// Image views for kernels that know their pixel type at compile time. `Stored` is a `Texel`. Coordinates are in pixels,
// never in bytes.
#pragma once

#include "core/pixels/texel.hpp"

namespace tt {

#ifdef __CUDACC__
/// Returns a value of the type that surface loads and stores use for a texel of `Bytes` bytes.
template <int Bytes>
__device__ auto surface_word() {
  if constexpr (Bytes == 1) return static_cast<unsigned char>(0);
  if constexpr (Bytes == 2) return static_cast<unsigned short>(0);
  if constexpr (Bytes == 4) return 0U;
  if constexpr (Bytes == 8) return uint2{};
  if constexpr (Bytes == 16) return uint4{};
}

template <int Bytes>
using SurfaceWord = decltype(surface_word<Bytes>());
#endif

/// Reads through the texture cache. Out-of-bounds coordinates are clamped.
template <class Stored>
struct TextureView {
  unsigned long long object;
  int width;
  int height;

#ifdef __CUDACC__
  __device__ Stored read(int x, int y) const {
    using T = typename Stored::Channel;
    T all[4];
    if constexpr (is_float(sample_of<T>)) {  // The hardware converts half to float.
      const float4 v = tex2D<float4>(object, x + 0.5F, y + 0.5F);
      all[0] = from_float<T>(v.x), all[1] = from_float<T>(v.y), all[2] = from_float<T>(v.z),
      all[3] = from_float<T>(v.w);
    } else {
      const uint4 v = tex2D<uint4>(object, x + 0.5F, y + 0.5F);
      all[0] = v.x, all[1] = v.y, all[2] = v.z, all[3] = v.w;
    }
    return bits_as<Stored>(all);
  }
#endif
};

/// Reads and writes a GL texture in place, through a surface object. Out-of-bounds coordinates trap.
template <class Stored>
struct SurfaceView {
  unsigned long long object;
  int width;
  int height;

#ifdef __CUDACC__
  __device__ Stored read(int x, int y) const {
    return bits_as<Stored>(surf2Dread<SurfaceWord<sizeof(Stored)>>(object, x * sizeof(Stored), y));
  }
  __device__ void write(int x, int y, Stored value) const {
    surf2Dwrite(bits_as<SurfaceWord<sizeof(Stored)>>(value), object, x * sizeof(Stored), y);
  }
#endif
};

/// Reads and writes pitched linear memory, with no bounds checks.
template <class Stored>
struct PitchedView {
  unsigned char* data;
  long long pitch;
  int width;
  int height;

  TT_HD Stored read(int x, int y) const { return reinterpret_cast<const Stored*>(data + y * pitch)[x]; }
  TT_HD void write(int x, int y, Stored value) const { reinterpret_cast<Stored*>(data + y * pitch)[x] = value; }
};

}  // namespace tt
