// The precompiled kernels: the tuned algorithms with a reader and a writer that branch at run time on format, border
// and steps. They take images in the stored layout, which have a texture object.
#pragma once

#include "kernels/cuda/pixels.cuh"
#include "kernels/launch.hpp"
#include "kernels/sdk/writer.hpp"

namespace tt::cuda {

/// Whether an input of the pass is stored as RGBA8 and is read without premultiplication.
inline bool reads_rgba8(const LaunchList& list, const Pass& pass, int input = 0) {
  return list.desc(pass.inputs.at(input)).format.stored_like({Sample::u8, 4}) && !pass.premultiply;
}

/// A reader for any format. Quads of RGBA16F, the scene's format, are read from the surface, and everything else
/// through the texture.
struct AnyReader : Reader {
  static bool suits(const LaunchList& /*list*/, const Pass& /*pass*/) { return true; }

  template <int Channels, int Count>
  TT_DEVICE auto bytes(int x, int y) const {
    return load_word<SurfaceWord<Channels * Count>>(view, Channels * x, y);
  }

  template <class T>
  TT_DEVICE T* row(int y) const {
    return view.row<T>(y);
  }

  template <int Rows>
  TT_DEVICE void read(Quads<Rows>& patch) const {
    if (holds(patch) && view.desc.format.stored_like({Sample::f16, 4})) {
#pragma unroll
      for (int i = 0; i < 2 * Rows; ++i) {
        const auto pair = load_word<uint4>(view, 8 * patch.x + 16 * (i % 2), patch.y + i / 2 * patch.row_step);
        patch.pixels[i / 2][i % 2 * 2] = decode(bits_as<Texel<Half, 4>>(uint2{pair.x, pair.y}), Lanes::four);
        patch.pixels[i / 2][i % 2 * 2 + 1] = decode(bits_as<Texel<Half, 4>>(uint2{pair.z, pair.w}), Lanes::four);
      }
    } else {
      patch.update([&](Rgba, int x, int y) { return stored(x, y); });
      if (lanes < Lanes::rgba) patch.update([&](Rgba c, int, int) { return spread(c, lanes); });
    }
  }

  template <int Rows>
  TT_DEVICE bool holds(const Quads<Rows>& patch) const {
    return patch.x + 4 <= view.desc.width && patch.y + (Rows - 1) * patch.row_step < view.desc.height;
  }
};

struct Rgba8Reader : AnyReader {
  static bool suits(const LaunchList& list, const Pass& pass) { return reads_rgba8(list, pass); }

  template <int Rows>
  TT_DEVICE void read(Quads<Rows>& patch) const {
    if (!holds(patch)) return patch.update([&](Rgba, int x, int y) { return stored(x, y); });
    uint4 quads[Rows];
#pragma unroll
    for (int row = 0; row < Rows; ++row) quads[row] = bytes<4, 4>(patch.x, patch.y + row * patch.row_step);
#pragma unroll
    for (int i = 0; i < 4 * Rows; ++i) patch.pixels[i / 4][i % 4] = decode_rgba8(word_of(quads[i / 4], i % 4));
  }
};

struct AnyReaders : AnyReader {
  AnyReader parameters[Readers::capacity - 1];

  TT_DEVICE const AnyReader& operator[](Input input) const { return parameters[input.slot]; }
};
static_assert(sizeof(AnyReaders) == sizeof(Readers));

/// The writer of a precompiled kernel. `Stored` is the only `Texel` type that it writes, or void for any. Support for
/// steps and formats costs registers and code, so an algorithm may be precompiled a second time without it.
template <class Stored, bool RunsSteps>
struct TexelWriter : Writer {
  static constexpr bool light = !RunsSteps;

  static bool suits(const LaunchList& list, const Pass& pass) {
    if constexpr (!is_same<Stored, void>) {
      if (!list.desc(pass.output).format.stored_like(Stored::format)) return false;
    }
    return RunsSteps || pass.steps.empty();
  }

  template <int Rows, int Columns>
  TT_DEVICE void write(Patch<Rows, Columns>& patch, int bottom = no_bottom) const {
    if constexpr (RunsSteps) run_steps(patch);
    if constexpr (is_same<Stored, void>) {
      with_texel_type(view.desc.format, [&]<class Found>(Found) { store<Found>(patch, bottom); });
    } else {
      store<Stored>(patch, bottom);
    }
  }

  template <int Channels>
  TT_DEVICE void write_bytes(int x, int y, const Bytes<Channels> (&quad)[4]) const {
    if constexpr (light && is_same<Stored, Bytes<Channels>>) {
      store_run(view, x, y, quad);
    } else {
      decode_and_write(*this, x, y, quad);
    }
  }

  template <class T>
  TT_DEVICE T* row(int y) const {
    return view.row<T>(y);
  }

 private:
  template <class Found, int Rows, int Columns>
  TT_DEVICE void store(const Patch<Rows, Columns>& patch, int bottom) const {
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      const int y = patch.y + row * patch.row_step;
      if (y >= min(view.desc.height, bottom)) break;
      Found texels[Columns];
#pragma unroll
      for (int i = 0; i < Columns; ++i) texels[i] = encode<Found>(patch.pixels[row][i], lanes);
      store_run(view, patch.x, y, texels);
    }
  }
};

using AnyWriter = TexelWriter<void, true>;

template <class Stored = void>
using PlainWriter = TexelWriter<Stored, false>;

/// A minimal writer for a kernel that stores a measure's sum. A whole `Writer` is 2 KB of kernel arguments, which slows
/// a short launch.
struct SumWriter {
  static constexpr bool light = true;
  ImageView view;

  template <class T>
  TT_DEVICE T* row(int y) const {
    return view.row<T>(y);
  }
};
static_assert(offsetof(Writer, view) == 0);

/// The entry point of precompiled kernels. The host passes a `Readers` and a `Writer`; `In` and `Out` may be prefixes
/// of those.
template <class Algorithm, class In, class Out>
__global__ void __launch_bounds__(Algorithm::threads, min_blocks_of<Algorithm, Out>())
    precompiled(const __grid_constant__ Algorithm algorithm, const __grid_constant__ In in,
                const __grid_constant__ Out out, const Dispatch dispatch) {
  run_algorithm(algorithm, in, out, dispatch);
}

}  // namespace tt::cuda
