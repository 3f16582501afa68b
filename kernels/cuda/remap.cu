// `Remap` of RGBA8 with maps of one f32 channel, a quad a thread. Its time is in the number of fetches, so the maps are
// read 16 bytes at a time, and a pixel that lies next to the last one in the source shares a column with it.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/quad_layout.cuh"

namespace tt::cuda {
namespace {

/// Bytes as tiny floats, one instruction each: the byte is the top of a subnormal. `byte_unit` makes them 0..1.
__device__ __forceinline__ Rgba bytes_of(unsigned pixel) {
  const auto byte = [&](unsigned i) { return __uint_as_float(__byte_perm(pixel, 0, 0x4044 + 0x100 * i)); };
  return {byte(0), byte(1), byte(2), byte(3)};
}
constexpr float byte_unit = 0x1p133 / 255;

__device__ __forceinline__ void load_map(const Reader& map, int x, int y, float (&values)[4]) {
  const bool whole = x + 4 <= map.view.desc.width;
  const uint4 quad = whole ? load_word<uint4>(map.view, 4 * x, y) : uint4{};
#pragma unroll
  for (int i = 0; i < 4; ++i) values[i] = __uint_as_float(word_of(quad, i));
  if (whole) return;
#pragma unroll
  for (int i = 0; i < 4; ++i) values[i] = map.stored(x + i, y).r;
}

template <bool Plain>
__global__ void __launch_bounds__(quad_layout::threads, Plain ? 10 : 6)
    remap(const __grid_constant__ Readers in, const __grid_constant__ Writer out) {
  const Reader& source = in.readers[0];
  auto patch = quad_layout::own_patch<1>();
  if (patch.x >= out.view.desc.width || patch.y >= out.view.desc.height) return;
  float xs[4];
  float ys[4];
  load_map(in.readers[1], patch.x, patch.y, xs);
  load_map(in.readers[2], patch.x, patch.y, ys);

  // NaN, and borders other than clamp, take the long way.
  const float margin = source.border == Border::clamp ? 1e6F : 0;
  bool direct = true;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    direct &= fminf(xs[i], ys[i]) >= -margin && xs[i] <= source.view.desc.width - 1 + margin &&
              ys[i] <= source.view.desc.height - 1 + margin;
  }
  if (direct) {
    unsigned left[4][2];
    unsigned right[4][2];
    bool shared[4]{};
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const int x = floorf(xs[i]);
      const int y = floorf(ys[i]);
      if (i > 0) shared[i] = floorf(xs[i]) == floorf(xs[i - 1]) + 1 && floorf(ys[i]) == floorf(ys[i - 1]);
#pragma unroll
      for (int row = 0; row < 2; ++row) {
        const int line = clamped(y + row, 0, source.view.desc.height - 1);
        const auto load = [&](int column) {
          return load_word<unsigned>(source.view, 4 * clamped(column, 0, source.view.desc.width - 1), line);
        };
        if (!shared[i]) left[i][row] = load(x);
        right[i][row] = load(x + 1);
      }
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const auto lerp = [](Rgba a, Rgba b, float t) { return a + (b - a) * t; };
      const auto line = [&](int row) {
        return lerp(bytes_of(shared[i] ? right[max(i - 1, 0)][row] : left[i][row]), bytes_of(right[i][row]),
                    xs[i] - floorf(xs[i]));
      };
      patch.pixels[0][i] = lerp(line(0), line(1), ys[i] - floorf(ys[i])) * byte_unit;
    }
  } else {
#pragma unroll 1
    for (int i = 0; i < 4; ++i) {  // Rotating keeps the arrays in registers.
      const Rgba c = source.between(xs[0], ys[0]);
#pragma unroll
      for (int k = 0; k < 3; ++k) xs[k] = xs[k + 1], ys[k] = ys[k + 1], patch.pixels[0][k] = patch.pixels[0][k + 1];
      patch.pixels[0][3] = c;
    }
  }
  write<Plain>(out, patch);
}

bool covers(const Launch& launch) {
  const auto is_plane = [&](int i) { return launch.in.readers[i].view.desc.format == Format{Sample::f32, 1}; };
  return is<Remap>(launch) && is_rgba8(launch.source()) && is_plane(1) && is_plane(2);
}

void run(const Launch& launch) {
  start(launch, is_plain(launch.out) ? remap<true> : remap<false>, quad_layout::shape_for(launch, 1), launch.in,
        launch.out);
}

}  // namespace

const TunedKernel remap_quads{covers, run};

}  // namespace tt::cuda
