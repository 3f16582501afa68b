// A large `Box` blur of RGBA8 by running sums, which are exact in integers. The first launch sums along rows into 16
// bits per channel, and the second sums those along columns.
#pragma once

#include "kernels/cuda/pixels.cuh"

namespace tt::cuda::running_sums {

constexpr int max_radius = 128;  // 257 times 255 just fits 16 bits.

// A block takes 1024 pixels from each of two rows, which share a texture's sectors. Each thread takes 8 pixels.
constexpr int span = 1024;
constexpr int each_thread = 8;
constexpr int warps = 2 * span / each_thread / 32;

/// Four 16-bit sums packed in one word. Prefix sums overflow into each other, but a difference that fits is correct.
using Sums = unsigned long long;

TT_DEVICE Sums widened(unsigned pixel) {
  return bits_as<Sums>(uint2{__byte_perm(pixel, 0, 0x4140), __byte_perm(pixel, 0, 0x4342)});
}

/// The halo before a span's first result, in pixels: a multiple of 4, and more than the radius.
TT_HD int lead_of(int radius) { return radius / 4 * 4 + 4; }
TT_HD int results_of(int radius) { return span - 2 * lead_of(radius); }

struct SumRows {
  static constexpr const char* header = "kernels/cuda/blur/box_bytes.cuh";
  static constexpr int threads = 32 * warps;
  int radius;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    // Padding after each thread's sums avoids shared memory bank conflicts.
    __shared__ Sums prefixes[2][span + span / each_thread + 8];
    __shared__ Sums totals[2][warps];
    const auto prefix = [&](int row, int i) -> Sums& { return prefixes[row][i + i / each_thread]; };
    const int row = threadIdx.x % 2;
    const int first = threadIdx.x / 2 * each_thread;
    const int left = blockIdx.x * results_of(radius);
    const int x = left - lead_of(radius) + first;
    const int y = min(2 * blockIdx.y + row, out.view.desc.height - 1);

    uint4 quads[2];
    const bool inside = __all_sync(whole_warp, x >= 0 && x + each_thread <= out.view.desc.width);
#pragma unroll
    for (int i = 0; i < 2; ++i)
      quads[i] = inside ? in.template bytes<4, 4>(x + 4 * i, y) : load_rgba8_quad(in, x + 4 * i, y);
    Sums own[each_thread];
#pragma unroll
    for (int i = 0; i < each_thread; ++i) own[i] = widened(word_of(quads[i / 4], i % 4)) + (i > 0 ? own[i - 1] : 0);

    Sums so_far = own[each_thread - 1];
#pragma unroll
    for (int distance = 2; distance < 32; distance *= 2) {
      const Sums before = __shfl_up_sync(whole_warp, so_far, distance);
      if (threadIdx.x % 32 >= distance) so_far += before;
    }
    if (threadIdx.x % 32 >= 30) totals[row][threadIdx.x / 32] = so_far;
    __syncthreads();
    so_far -= own[each_thread - 1];
    for (int warp = 0; warp < threadIdx.x / 32; ++warp) so_far += totals[row][warp];
#pragma unroll
    for (int i = 0; i < each_thread; ++i) prefix(row, first + i) = so_far + own[i];
    __syncthreads();

    const int count = min(results_of(radius), out.view.desc.width - left);
    for (int line = 0; line < 2 && 2 * blockIdx.y + line < out.view.desc.height; ++line) {
      for (int i = threadIdx.x; i < count; i += 32 * warps) {
        out.template row<Sums>(2 * blockIdx.y + line)[left + i] =
            prefix(line, lead_of(radius) + i + radius) - prefix(line, lead_of(radius) + i - radius - 1);
      }
    }
  }

  static SetUp<SumRows> set_up(const auto& box, const Job& job) {
    return {{box.radius}, {job.grid(results_of(box.radius), 2), {threads}}};
  }
};

constexpr int rows = 8;

struct SumColumns {
  static constexpr const char* header = "kernels/cuda/blur/box_bytes.cuh";
  static constexpr int threads = 64;
  int radius;
  int segment;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= in.view.desc.width) return;
    const int top = blockIdx.y * segment;
    int sums[4]{};
    const auto load = [&](auto& values, int y) {
      constexpr int count = sizeof(values) / sizeof(values[0]);
      if (y >= 0 && y + count <= in.view.desc.height) {
#pragma unroll
        for (int i = 0; i < count; ++i) values[i] = in.template row<ushort4>(y + i)[x];
        return;
      }
#pragma unroll
      for (int i = 0; i < count; ++i) {
        const int row = resolve(y + i, in.view.desc.height, in.border);
        values[i] = row < 0 ? ushort4{} : in.template row<ushort4>(row)[x];
      }
    };
    const auto add = [&](ushort4 v, int sign) {
      sums[0] += sign * v.x, sums[1] += sign * v.y, sums[2] += sign * v.z, sums[3] += sign * v.w;
    };

#pragma unroll 1
    for (int y = top - radius; y < top + radius; y += 2 * rows) {
      ushort4 values[2 * rows];
      load(values, y);
#pragma unroll
      for (int i = 0; i < 2 * rows; ++i) add(values[i], y + i < top + radius);
    }
    const float unit = 1 / (255.0F * (2 * radius + 1) * (2 * radius + 1));
#pragma unroll 1
    for (int y = top; y < min(top + segment, in.view.desc.height); y += rows) {
      ushort4 entering[rows];
      ushort4 leaving[rows];
      load(entering, y + radius);
      load(leaving, y - radius);
      Patch<rows, 1> patch{x, y, 1, {}};
#pragma unroll
      for (int i = 0; i < rows; ++i) {
        add(entering[i], 1);
        patch.pixels[i][0] = Rgba{1.0F * sums[0], 1.0F * sums[1], 1.0F * sums[2], 1.0F * sums[3]} * unit;
        add(leaving[i], -1);
      }
      out.write(patch);
    }
  }

  static SetUp<SumColumns> set_up(const auto& box, const Job& job) {
    // Rows per thread. Each thread starts by summing a whole window, while longer segments leave too few threads.
    constexpr int segment = 128;
    return {{box.radius, segment}, {job.grid(threads, segment), {threads}}};
  }
};

}  // namespace tt::cuda::running_sums
