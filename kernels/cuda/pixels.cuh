// Helpers shared by the tuned algorithms. Both nvcc and NVRTC compile the algorithms, so they use no standard header.
//
// An algorithm is a struct of kernel arguments with
//
//   static constexpr int threads                  the maximum number of threads per block
//   static constexpr int min_blocks(bool light)   optional: the minimum number of blocks per multiprocessor; `light`
//                                                 says that the writer needs few registers
//   void operator()(in, out) const                the kernel's body; an optional third parameter gets the `Dispatch`
//
// An algorithm does not know the memory layout, or what is fused around it. precompiled.cuh has an `in` and an `out`
// that handle both at run time, and generated.cuh has versions that are specialised for one stack and layout.
//
//   in.view.desc, in.lanes, in.border, in.premultiply, in(x, y), in.stored(x, y), in.between(x, y)   as in `Reader`
//   in[input]                       an image parameter, if the algorithm declares `reads_parameters`
//   in.read(patch)                  reads a whole patch with the widest loads; pixels beyond the image repeat the edge
//   in.bytes<Channels, N>(x, y)     N raw pixels of a u8 image, from an x that is a multiple of N
//   out.view.desc, out.first_lanes  the result's description, and the channel layout before the steps
//   out.write(patch)                runs the steps, rounds and stores; the patch may extend beyond the right and bottom
//                                   edges
//   out.write_bytes(x, y, quad)     like `write`, for pixels that are still bytes
//   in.row<T>(y), out.row<T>(y)     raw row pointers, for data that one launch of a pass hands to the next
//
// A quad is four adjacent pixels of a row, from an x that is a multiple of 4. In RGBA8 that is one 16-byte access; with
// one pixel per thread, an RGBA8 kernel reaches only 60% of the memory bandwidth.
#pragma once

#include "core/cuda/typed_views.hpp"
#include "kernels/cuda/dispatch.hpp"
#include "kernels/cuda/set_up.hpp"
#include "kernels/sdk/patch.hpp"
#include "kernels/sdk/reader.hpp"

#define TT_DEVICE __device__ __forceinline__

namespace tt::cuda {

inline constexpr unsigned whole_warp = 0xFFFFFFFF;
inline constexpr int no_bottom = 0x7FFFFFFF;

template <int Rows>
using Quads = Patch<Rows, 4>;

template <int Channels>
using Bytes = Texel<unsigned char, Channels>;

TT_DEVICE float infinity() { return __int_as_float(0x7F800000); }

/// The second argument of `__launch_bounds__`: the algorithm's `min_blocks`, capped at what a multiprocessor can hold.
template <class Algorithm, class Out>
TT_HD constexpr int min_blocks_of() {
#if __CUDA_ARCH__ == 750
  constexpr int most_threads = 1024, most_blocks = 16;
#elif __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
  constexpr int most_threads = 2048, most_blocks = 32;
#else
  constexpr int most_threads = 1536, most_blocks = 16;
#endif
  if constexpr (requires { Algorithm::min_blocks(true); }) {
    return lesser(Algorithm::min_blocks(Out::light), lesser(most_threads / Algorithm::threads, most_blocks));
  } else {
    return 0;
  }
}

TT_DEVICE void run_algorithm(const auto& algorithm, const auto& in, const auto& out, const Dispatch& dispatch) {
  if constexpr (requires { algorithm(in, out, dispatch); }) {
    algorithm(in, out, dispatch);
  } else {
    algorithm(in, out);
  }
}

TT_DEVICE unsigned word_of(uint4 quad, int i) { return i == 0 ? quad.x : i == 1 ? quad.y : i == 2 ? quad.z : quad.w; }

// The next three functions access an image in the stored layout. They branch between a surface and pitched memory,
// which costs little because the branch is uniform.

template <class Word>
TT_DEVICE Word load_word(const ImageView& view, int byte, int y) {
  if (view.surface != 0) return surf2Dread<Word>(view.surface, byte, y);
  return *reinterpret_cast<const Word*>(view.row<char>(y) + byte);
}

template <class Value>
TT_DEVICE void store_value(const ImageView& view, int byte, int y, const Value& value) {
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

/// Stores neighbouring pixels from an `x` that is a multiple of their count, leaving out those beyond the right edge.
template <class Stored, int Count>
TT_DEVICE void store_run(const ImageView& view, int x, int y, const Stored (&texels)[Count]) {
  if (x + Count <= view.desc.width) {
    store_value(view, x * sizeof(Stored), y, texels);
    return;
  }
#pragma unroll
  for (int i = 0; i < Count - 1; ++i) {
    if (x + i < view.desc.width) store_value(view, (x + i) * sizeof(Stored), y, texels[i]);
  }
}

/// Loads a pixel of an RGBA8 image. `x` may be any column, and `row` must be a result of `resolve`.
TT_DEVICE unsigned load_rgba8(const auto& in, int x, int row) {
  x = resolve(x, in.view.desc.width, in.border);
  return (x | row) < 0 ? 0 : in.template bytes<4, 1>(x, row);
}

/// Loads four pixels one at a time with `load_rgba8`. Make the choice between this and one wide load warp-uniform: if
/// threads diverge, each kind of load waits for the other.
TT_DEVICE uint4 load_rgba8_quad(const auto& in, int x, int row) {
  return {load_rgba8(in, x, row), load_rgba8(in, x + 1, row), load_rgba8(in, x + 2, row), load_rgba8(in, x + 3, row)};
}

/// Computes exactly `byte / 255.0F` in two instructions, neither a slow conversion. In binary, that quotient is the
/// byte repeated for ever after the point: a subnormal holds two repeats, the product four, and the tiny addend stands
/// for the rest.
TT_DEVICE float decode_byte(unsigned word, int byte) {
  const float twice = __uint_as_float(__byte_perm(word, 0, 0x4004 + 0x110 * byte));
  return fmaf(twice, 0x1.0001p125F, twice);
}

/// Like `decode_byte` for a 16-bit sample, of which three repeats are enough.
TT_DEVICE float decode_short(unsigned word, int byte) {
  const float tiny = __uint_as_float(__byte_perm(word, 0, 0x4104 + 0x110 * byte));
  return fmaf(tiny, 0x1.0001p109F, tiny * 0x1p125F);
}

TT_DEVICE Rgba decode_rgba8(unsigned pixel) {
  return {decode_byte(pixel, 0), decode_byte(pixel, 1), decode_byte(pixel, 2), decode_byte(pixel, 3)};
}

/// Converts bytes to floats and writes them, for a writer that has steps to run or that stores another sample type.
template <int Channels>
TT_DEVICE void decode_and_write(const auto& out, int x, int y, const Bytes<Channels> (&quad)[4]) {
  Quads<1> patch{x, y, 0, {}};
#pragma unroll
  for (int i = 0; i < 4; ++i)
    patch.pixels[0][i] = spread(decode_rgba8(bits_as<SurfaceWord<Channels>>(quad[i])), out.first_lanes);
  out.write(patch);
}

/// How many of a pixel's lanes are channels.
TT_HD constexpr int channel_count(Lanes lanes) {
  if (lanes >= Lanes::rgb) return lanes == Lanes::rgb ? 3 : 4;
  return lanes == Lanes::gray ? 1 : 2;
}

/// The inverse of `spread`: packs a pixel's channels into its first lanes.
TT_HD Rgba channels_of(Rgba c, Lanes lanes) { return {c.r, lanes == Lanes::gray_alpha ? c.a : c.g, c.b, c.a}; }

/// Whether `in.stored` is correct for a whole rectangle: the rectangle is inside the image, or the border mode is
/// clamp, which `stored` applies by itself.
TT_DEVICE bool texture_serves(const auto& in, int left, int top, int width, int height) {
  const bool inside =
      left >= 0 && top >= 0 && left + width <= in.view.desc.width && top + height <= in.view.desc.height;
  return inside || in.border == Border::clamp;
}

/// The block's threads cooperatively load a rectangle of at most 128 by 128 pixels, and call `keep(column, row, pixel)`
/// for each pixel.
template <class Keep>
TT_DEVICE void load_tile(const auto& in, int left, int top, int width, int height, Keep keep) {
  constexpr int batch = 4;  // Fetches in flight per thread.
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
