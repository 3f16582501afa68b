// Loads and stores for kernels. They branch at run time on format and on surface or pitch, which costs little as all
// threads go the same way.
//
// A quad is four pixels of a row from an x that is a multiple of 4: one 16-byte access in RGBA8. A pixel a thread
// reaches only 60% of the memory's speed there.
#pragma once

#include "core/cuda/owners.hpp"
#include "core/cuda/typed_views.hpp"
#include "kernels/launch.hpp"

namespace tt::cuda {

inline int tune(const char* n, int d) { const char* v = getenv(n); return v ? atoi(v) : d; }
inline constexpr unsigned whole_warp = 0xFFFFFFFF;

template <int Rows>
using Quads = Patch<Rows, 4>;

__device__ __forceinline__ unsigned word_of(uint4 quad, int i) {
  return i == 0 ? quad.x : i == 1 ? quad.y : i == 2 ? quad.z : quad.w;
}

template <class Word>
__device__ __forceinline__ Word load_word(const ImageView& view, int byte, int y) {
  if (view.surface != 0) return surf2Dread<Word>(view.surface, byte, y);
  return *reinterpret_cast<const Word*>(view.row<char>(y) + byte);
}

template <class Value>
__device__ __forceinline__ void store_value(const ImageView& view, int byte, int y, const Value& value) {
  using Word = SurfaceWord<lesser<int>(sizeof(Value), 16)>;
  struct Words {
    Word at[sizeof(Value) / sizeof(Word)];
  };
  const auto words = bits_as<Words>(value);
#pragma unroll
  for (int i = 0; i < sizeof(Value) / sizeof(Word); ++i) {
    if (view.surface != 0) {
      surf2Dwrite(words.at[i], view.surface, byte + i * sizeof(Word), y);
    } else {
      reinterpret_cast<Word*>(view.row<char>(y) + byte)[i] = words.at[i];
    }
  }
}

TT_HD bool is_rgba8(const Reader& reader) {
  return reader.view.desc.format.stored_like({Sample::u8, 4}) && !reader.premultiply;
}

/// A pixel of an RGBA8 image, from any `x` of a `row` that `resolve` gave.
__device__ __forceinline__ unsigned load_rgba8(const Reader& reader, int x, int row) {
  x = resolve(x, reader.view.desc.width, reader.border);
  return (x | row) < 0 ? 0 : load_word<unsigned>(reader.view, 4 * x, row);
}

/// The same for a quad, one pixel at a time. Let a whole warp choose between this and one wide load: where its threads
/// differ, each kind of load waits for the other.
__device__ __forceinline__ uint4 load_rgba8_quad(const Reader& reader, int x, int row) {
  return {load_rgba8(reader, x, row), load_rgba8(reader, x + 1, row), load_rgba8(reader, x + 2, row),
          load_rgba8(reader, x + 3, row)};
}

/// Gives the bits of `byte / 255.0F` in two instructions, neither a slow conversion. That quotient is the byte repeated
/// for ever after the point: a subnormal holds two repeats, the product four, and the tiny addend stands for the rest.
__device__ __forceinline__ Rgba decode_rgba8(unsigned pixel) {
  const auto channel = [&](unsigned i) {
    const float twice = __uint_as_float(__byte_perm(pixel, 0, 0x4004 + 0x110 * i));
    return fmaf(twice, 0x1.0001p125F, twice);
  };
  return {channel(0), channel(1), channel(2), channel(3)};
}

/// Rounds and stores. The patch may overhang the image's right and bottom edges.
template <class Stored, int Rows, int Columns>
__device__ __forceinline__ void store(const Writer& writer, const Patch<Rows, Columns>& patch) {
  const ImageView& view = writer.view;
#pragma unroll
  for (int row = 0; row < Rows; ++row) {
    const int y = patch.y + row * patch.row_step;
    if (y >= view.desc.height) break;
    Stored texels[Columns];
#pragma unroll
    for (int i = 0; i < Columns; ++i) texels[i] = encode<Stored>(patch.pixels[row][i], writer.lanes);
    if (patch.x + Columns <= view.desc.width) {
      store_value(view, patch.x * sizeof(Stored), y, texels);
      continue;
    }
#pragma unroll
    for (int i = 0; i < Columns - 1; ++i) {
      if (patch.x + i < view.desc.width) store_value(view, (patch.x + i) * sizeof(Stored), y, texels[i]);
    }
  }
}

/// Whether a writer has no steps, and stores RGBA8.
inline bool is_plain(const Writer& writer) {
  return writer.step_count == 0 && writer.view.desc.format.stored_like({Sample::u8, 4});
}

/// Runs the steps, then stores. A kernel that is short of registers has a second form for a writer that `is_plain`.
template <bool Plain = false, int Rows, int Columns>
__device__ __forceinline__ void write(const Writer& writer, Patch<Rows, Columns>& patch) {
  if constexpr (Plain) {
    store<Texel<unsigned char, 4>>(writer, patch);
  } else {
    writer.run_steps(patch);
    with_texel_type(writer.view.desc.format, [&]<class Stored>(Stored) { store<Stored>(writer, patch); });
  }
}

/// Enough blocks to cover the result, where each writes `width` by `height` pixels.
inline dim3 grid_for(const Launch& launch, int width, int height) {
  const ImageDesc& desc = launch.out.view.desc;
  return {static_cast<unsigned>(divide_up(desc.width, width)), static_cast<unsigned>(divide_up(desc.height, height))};
}

template <class... Parameters, class... Arguments>
void start(const Launch& launch, void (*kernel)(Parameters...), dim3 grid, dim3 block, const Arguments&... arguments) {
  kernel<<<grid, block, 0, launch.backend->stream()>>>(arguments...);
  check(cudaGetLastError(), "start a kernel");
}

}  // namespace tt::cuda
