// `Remap` of RGBA8 with single-channel f32 maps, four pixels per thread. It is bound by the number of load
// instructions, so a warp whose positions lie close together copies their bounding box to shared memory, 16 bytes at a
// time.
#pragma once

#include "kernels/cuda/pixels.cuh"

namespace tt::cuda::remap {

constexpr int warps = 2;  // Stacked vertically. Larger blocks, and other shapes, were up to 3% slower.

// The bounding box is large enough for a warp's 16x8 results at any rotation, or downscaled by a factor of 1.5.
constexpr int box_width = 32;
constexpr int box_height = 22;
using Surroundings = unsigned[box_height][box_width + 1];

/// Converts bytes to tiny floats in one instruction each, by placing the byte at the top of a subnormal. Multiplying by
/// `byte_unit` scales them to 0..1.
TT_DEVICE Rgba bytes_of(unsigned pixel) {
  const auto byte = [&](unsigned i) { return __uint_as_float(__byte_perm(pixel, 0, 0x4044 + 0x100 * i)); };
  return {byte(0), byte(1), byte(2), byte(3)};
}
constexpr float byte_unit = 0x1p133 / 255;

struct Split {
  int whole;
  float fraction;
};

/// Splits a position within 2^22 of 0 into its floor and its fraction. The floor is read from the low bits of a biased
/// sum, which avoids the slow conversion unit.
TT_DEVICE Split split(float position) {
  constexpr float bias = 1.5F * integer_bias;
  const float sum = __fadd_rd(position, bias);
  return {__float_as_int(sum) - __float_as_int(bias), position - (sum - bias)};
}

/// Loads the source positions of four pixels. Pixels beyond the maps repeat the maps' edges.
TT_DEVICE void load_maps(const auto& in, bool textured, int x, int y, float (&xs)[4], float (&ys)[4]) {
  const auto& map_x = in[Input{0}];
  const auto& map_y = in[Input{1}];
  if (textured && x + 4 <= map_x.view.desc.width && y < map_x.view.desc.height) {
    const uint4 quads[2]{load_word<uint4>(map_x.view, 4 * x, y), load_word<uint4>(map_y.view, 4 * x, y)};
#pragma unroll
    for (int i = 0; i < 4; ++i)
      xs[i] = __uint_as_float(word_of(quads[0], i)), ys[i] = __uint_as_float(word_of(quads[1], i));
  } else {
#pragma unroll
    for (int i = 0; i < 4; ++i) xs[i] = map_x.stored(x + i, y).r, ys[i] = map_y.stored(x + i, y).r;
  }
}

TT_DEVICE int warp_min(int value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_min_sync(whole_warp, value);
#else
  for (int distance = 1; distance < 32; distance *= 2) value = min(value, __shfl_xor_sync(whole_warp, value, distance));
  return value;
#endif
}

/// Samples through shared memory. Returns false, having done nothing, unless all of the warp's positions are finite and
/// fit in one box.
TT_DEVICE bool sample_from_box(const auto& source, Surroundings& box, const float (&xs)[4], const float (&ys)[4],
                               Quads<1>& patch) {
  const auto least = [](const float(&v)[4]) {
    return warp_min(split(fminf(fminf(v[0], v[1]), fminf(v[2], v[3]))).whole);
  };
  const auto most = [](const float(&v)[4]) {
    return -warp_min(-split(fmaxf(fmaxf(v[0], v[1]), fmaxf(v[2], v[3]))).whole);
  };
  const bool near = __all_sync(whole_warp, fabsf(xs[0]) + fabsf(xs[1]) + fabsf(xs[2]) + fabsf(xs[3]) + fabsf(ys[0]) +
                                                   fabsf(ys[1]) + fabsf(ys[2]) + fabsf(ys[3]) <
                                               1e6F);
  if (!near) return false;
  const int left = least(xs) & ~3;
  const int top = least(ys);
  const int width = ((most(xs) + 1) | 3) + 1 - left;
  const int height = most(ys) + 2 - top;
  if (width > box_width || height > box_height) return false;

  const ImageDesc& desc = source.view.desc;
  const bool inside = (left | top) >= 0 && left + width <= desc.width && top + height <= desc.height;
  const int column = threadIdx.x % 8 * 4;
  if (inside) {
    constexpr int batch = 3;
#pragma unroll 1
    for (int first = threadIdx.x % 32 / 8; first < height && column < width; first += 4 * batch) {
      uint4 quads[batch];
#pragma unroll
      for (int i = 0; i < batch; ++i) {
        if (first + 4 * i < height) quads[i] = source.template bytes<4, 4>(left + column, top + first + 4 * i);
      }
#pragma unroll
      for (int i = 0; i < 4 * batch; ++i) {
        if (first + i / 4 * 4 < height) box[first + i / 4 * 4][column + i % 4] = word_of(quads[i / 4], i % 4);
      }
    }
  } else {
    for (int row = threadIdx.x % 32 / 8; row < height && column < width; row += 4) {
      for (int i = 0; i < 4; ++i)
        box[row][column + i] = load_rgba8(source, left + column + i, resolve(top + row, desc.height, source.border));
    }
  }
  __syncwarp();

#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const Split x = split(xs[i]);
    const Split y = split(ys[i]);
    const auto line = [&](int row) {
      const unsigned* const pixels = &box[y.whole - top + row][x.whole - left];
      return mix(bytes_of(pixels[0]), bytes_of(pixels[1]), x.fraction);
    };
    const float lower = y.fraction * byte_unit;
    patch.pixels[0][i] = line(0) * (byte_unit - lower) + line(1) * lower;
  }
  return true;
}

struct RemapQuads {
  static constexpr const char* header = "kernels/cuda/geometry/remap.cuh";
  static constexpr bool reads_parameters = true;
  static constexpr int threads = 32 * warps;
  TT_HD static constexpr int min_blocks(bool light) { return light ? 24 : 12; }
  bool textured_maps;  ///< The maps are in the stored layout (`Layout::Kind::texture`).

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    __shared__ Surroundings boxes[warps];
    Quads<1> patch;
    patch.x = blockIdx.x * 16 + threadIdx.x % 4 * 4;
    patch.y = blockIdx.y * 8 * warps + threadIdx.x / 4;
    patch.row_step = 0;
    float xs[4];
    float ys[4];
    load_maps(in, textured_maps, patch.x, patch.y, xs, ys);
    if (!sample_from_box(in, boxes[threadIdx.x / 32], xs, ys, patch)) {
#pragma unroll 1
      for (int x = patch.x; x < patch.x + 4; ++x) {
        Patch<1, 1> one{
            x, patch.y, 0, {{in.between(in[Input{0}].stored(x, patch.y).r, in[Input{1}].stored(x, patch.y).r)}}};
        if (x < out.view.desc.width) out.write(one);
      }
      return;
    }
    out.write(patch);
  }

  static SetUp<RemapQuads> set_up(const auto& /*gather*/, const Job& job) {
    return {{job.textured_parameters}, {job.grid(16, 8 * warps), {threads}}};
  }
};

}  // namespace tt::cuda::remap
