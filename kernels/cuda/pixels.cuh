// Loads and stores for kernels. They branch at run time on format and on surface or pitch, which costs little as all
// threads go the same way.
//
// A quad is four pixels of a row from an x that is a multiple of 4: one 16-byte access in RGBA8. A pixel a thread
// reaches only 60% of the memory's speed there.
#pragma once

#include <climits>

#include "core/cuda/typed_views.hpp"
#include "kernels/cuda/launch.cuh"

namespace tt::cuda {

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

/// Stores neighbouring pixels from an `x` that is a multiple of their count, leaving out those beyond the right edge.
template <class Stored, int Count>
__device__ __forceinline__ void store_run(const ImageView& view, int x, int y, const Stored (&texels)[Count]) {
  if (x + Count <= view.desc.width) {
    store_value(view, x * sizeof(Stored), y, texels);
    return;
  }
#pragma unroll
  for (int i = 0; i < Count - 1; ++i) {
    if (x + i < view.desc.width) store_value(view, (x + i) * sizeof(Stored), y, texels[i]);
  }
}

/// Rounds and stores the rows above `bottom`. The patch may overhang the image's right and bottom edges.
template <class Stored, int Rows, int Columns>
__device__ __forceinline__ void store(const Writer& writer, const Patch<Rows, Columns>& patch, int bottom = INT_MAX) {
  const ImageView& view = writer.view;
#pragma unroll
  for (int row = 0; row < Rows; ++row) {
    const int y = patch.y + row * patch.row_step;
    if (y >= min(view.desc.height, bottom)) break;
    Stored texels[Columns];
#pragma unroll
    for (int i = 0; i < Columns; ++i) texels[i] = encode<Stored>(patch.pixels[row][i], writer.lanes);
    store_run(view, patch.x, y, texels);
  }
}

/// Whether a writer has no steps, and stores RGBA8.
inline bool is_plain(const Writer& writer) {
  return writer.step_count == 0 && writer.view.desc.format.stored_like({Sample::u8, 4});
}

/// Runs the steps, then stores. A kernel that is short of registers has a second form for a writer that `is_plain`.
template <bool Plain = false, int Rows, int Columns>
__device__ __forceinline__ void write(const Writer& writer, Patch<Rows, Columns>& patch, int bottom = INT_MAX) {
  if constexpr (Plain) {
    store<Texel<unsigned char, 4>>(writer, patch, bottom);
  } else {
    writer.run_steps(patch);
    with_texel_type(writer.view.desc.format, [&]<class Stored>(Stored) { store<Stored>(writer, patch, bottom); });
  }
}

/// How many of a pixel's lanes are channels.
TT_HD int channel_count(Lanes lanes) {
  if (lanes >= Lanes::rgb) return lanes == Lanes::rgb ? 3 : 4;
  return lanes == Lanes::gray ? 1 : 2;
}

/// The reverse of `spread`, for one channel.
TT_HD float channel_of(Rgba c, Lanes lanes, int channel) {
  return lane_of(c, lanes == Lanes::gray_alpha && channel == 1 ? 3 : channel);
}

/// Whether `Reader::stored` gives all of a rectangle. Its texture clamps by itself.
TT_HD bool texture_serves(const Reader& in, int left, int top, int width, int height) {
  const bool inside =
      left >= 0 && top >= 0 && left + width <= in.view.desc.width && top + height <= in.view.desc.height;
  return inside || in.border == Border::clamp;
}

/// The block's threads share out a rectangle of at most 128 by 128, and call `keep(column, row, pixel)` for each.
template <class Keep>
__device__ __forceinline__ void load_tile(const Reader& in, int left, int top, int width, int height, Keep keep) {
  constexpr int batch = 4;  // Fetches that a thread has under way.
  const int threads = blockDim.x * blockDim.y;
  const int first = threadIdx.y * blockDim.x + threadIdx.x;
  const unsigned reciprocal = (1 << 22) / width + 1;
  const auto row_of = [&](int i) { return static_cast<int>(i * reciprocal >> 22); };
  if (!texture_serves(in, left, top, width, height)) {
#pragma unroll 1
    for (int i = first; i < width * height; i += threads) {
      keep(i - row_of(i) * width, row_of(i), in(left + i - row_of(i) * width, top + row_of(i)));
    }
    return;
  }
#pragma unroll 1
  for (int start = first; start < width * height; start += batch * threads) {
    Rgba pixels[batch];
#pragma unroll
    for (int k = 0, i = start; k < batch; ++k, i += threads) {
      if (i < width * height) pixels[k] = in.stored(left + i - row_of(i) * width, top + row_of(i));
    }
    if (in.lanes < Lanes::rgba || in.premultiply) {
#pragma unroll
      for (Rgba& pixel : pixels) pixel = in.interpret(pixel);
    }
#pragma unroll
    for (int k = 0, i = start; k < batch; ++k, i += threads) {
      if (i < width * height) keep(i - row_of(i) * width, row_of(i), pixels[k]);
    }
  }
}

}  // namespace tt::cuda
