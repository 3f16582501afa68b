// The kernels of `equalize` and `clahe`: partial histograms, their sums, making the tone curves, and applying them.
#pragma once

#include "kernels/cuda/pixels.cuh"
#include "kernels/filters/tone/equalize.hpp"

namespace tt::cuda::tones {

constexpr int bins = ToneTiles::bins;
constexpr int counting_threads = 4 * bins;

TT_DEVICE void write_bin(const auto& out, int bin, int row, Rgba value) {
  Patch<1, 1> patch{bin, row, 0, {{value}}};
  out.write(patch);
}

/// The block's threads divide a band among them, and call `take(fetch(x, y))` for each pixel, `Batch` fetches at a
/// time.
template <int Batch, class Fetch, class Take>
TT_DEVICE void for_each_pixel(CountTones::Band band, int width, Fetch fetch, Take take) {
  const int thread = threadIdx.x;
  const int2 step{counting_threads % width, counting_threads / width};
  for (int x = thread % width, y = band.top + thread / width; y < band.bottom;) {
    Rgba pixels[Batch]{};
    int fetched = 0;
#pragma unroll
    for (Rgba& pixel : pixels) {
      if (y < band.bottom) pixel = fetch(band.left + x, y), ++fetched;
      x += step.x, y += step.y;
      if (x >= width) x -= width, ++y;
    }
#pragma unroll
    for (int i = 0; i < Batch && i < fetched; ++i) take(pixels[i]);
  }
}

/// Each block computes the histogram of one band in shared memory.
struct CountBand {
  static constexpr const char* header = "kernels/cuda/whole_image/equalize.cuh";
  static constexpr int threads = counting_threads;
  CountTones count;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    __shared__ unsigned counts[4][bins];
    const int thread = threadIdx.x;
    counts[thread / bins][thread % bins] = 0;
    __syncthreads();

    const CountTones::Band band = count.band(blockIdx.x);
    const int width = count.tiles.width;
    const bool one_tone = count.tiles.one_tone(in.lanes);
    const auto add = [&](Rgba pixel) {
      const Rgba tones = count.tiles.tones(pixel);
#pragma unroll
      for (int lane = 0; lane < 4 && (lane == 0 || !one_tone); ++lane) {
        if (const float tone = lane_of(tones, lane); !isnan(tone)) atomicAdd(&counts[lane][ToneTiles::bin_of(tone)], 1);
      }
    };
    if (texture_serves(in, band.left, band.top, width, band.bottom - band.top)) {
      const auto stored = [&](int x, int y) { return in.stored(x, y); };
      for_each_pixel<6>(band, width, stored, [&](Rgba c) { add(spread(c, in.lanes)); });
    } else {
      for_each_pixel<1>(band, width, [&](int x, int y) { return in(x, y); }, add);
    }
    __syncthreads();
    const auto count_of = [&](int lane) { return static_cast<float>(counts[lane][thread]); };
    if (thread < bins) write_bin(out, thread, blockIdx.x, each(Rgba{0, 1, 2, 3}, count_of));
  }

  static SetUp<CountBand> set_up(const CountTones& count, const Job& job) {
    return {{count}, {{job.out.height}, {threads}}};
  }
};

/// Sums the bands' histograms. Each warp sums one bin of one tile.
struct AddUpBands {
  static constexpr const char* header = "kernels/cuda/whole_image/equalize.cuh";
  static constexpr int threads = 256;
  int bands;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const int bin = blockIdx.x * blockDim.y + threadIdx.y;
    Rgba sum{};
#pragma unroll 4
    for (int band = threadIdx.x; band < bands; band += 32) sum += in.stored(bin, blockIdx.y * bands + band);
    for (int distance = 1; distance < 32; distance *= 2)
      sum += each(sum, [&](float count) { return __shfl_xor_sync(whole_warp, count, distance); });
    if (threadIdx.x == 0) write_bin(out, bin, blockIdx.y, sum);
  }

  static SetUp<AddUpBands> set_up(const SumBands& sum, const Job& job) {
    return {{sum.bands}, {job.grid(8, 1), {32, 8}}};
  }
};

/// Each block makes one tile's tone curve. Every point of a curve depends on the whole histogram.
template <class Curve>
struct MakeCurve {
  static constexpr const char* header = "kernels/cuda/whole_image/equalize.cuh";
  static constexpr int threads = bins;
  Curve curve;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    __shared__ Rgba counts[bins];
    counts[threadIdx.x] = in.stored(threadIdx.x, blockIdx.x);
    __syncthreads();
    const Rgba point = curve([&](int bin, int /*tile*/) { return counts[bin]; }, threadIdx.x, blockIdx.x);
    write_bin(out, threadIdx.x, blockIdx.x, point);
  }

  static SetUp<MakeCurve> set_up(const Curve& curve, const Job& job) {
    return {{curve}, {{job.out.height}, {threads}}};
  }
};

/// A block's part of a cell, along one axis. A cell is the pixels between the centres of two neighbouring tiles.
template <int Length>
struct CellPart {
  int first_tile;
  int second_tile;
  int start;
  int end;
  float middle;  ///< The centre of the tile before the cell.
  float scale;

  TT_HD static int blocks_in_a_cell(int tile_size) { return divide_up(tile_size, Length); }

  __device__ CellPart(int block, int tile_count, int tile_size, int image_size) {
    const int cell = block / blocks_in_a_cell(tile_size);
    const int cell_start = cell * tile_size - tile_size / 2;
    const int own_start = cell_start + block % blocks_in_a_cell(tile_size) * Length;
    first_tile = max(cell - 1, 0);
    second_tile = min(cell, tile_count - 1);
    start = max(own_start, 0);
    end = min(min(own_start + Length, cell_start + tile_size), image_size);
    middle = (cell - 0.5F) * tile_size;
    scale = 1.0F / tile_size;
  }

  __device__ float share_of_second(int position) const { return (position - middle) * scale; }
};

using CellColumns = CellPart<128>;
using CellRows = CellPart<64>;

/// Applies the tone curves. A block keeps the curves of its cell's four tiles interleaved in shared memory.
struct CurvesInCells {
  static constexpr const char* header = "kernels/cuda/whole_image/equalize.cuh";
  static constexpr bool reads_parameters = true;
  static constexpr int threads = bins;
  TT_HD static constexpr int min_blocks(bool /*light*/) { return 4; }
  ApplyCurves filter;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    constexpr int warps = bins / 32;
    constexpr int batch = 4;
    const ToneTiles tiles = filter.tiles;
    const CellColumns columns(blockIdx.x, tiles.count, tiles.width, in.view.desc.width);
    const CellRows rows(blockIdx.y, tiles.count, tiles.height, in.view.desc.height);
    if (columns.start >= columns.end || rows.start >= rows.end) return;

    __shared__ Rgba corners[4][bins];
    const int own_bin = threadIdx.y * 32 + threadIdx.x;
    const auto curve_of = [&](int column, int row) {
      return in[filter.curves].stored(own_bin, row * tiles.count + column);
    };
    const Rgba points[]{curve_of(columns.first_tile, rows.first_tile), curve_of(columns.second_tile, rows.first_tile),
                        curve_of(columns.first_tile, rows.second_tile),
                        curve_of(columns.second_tile, rows.second_tile)};
#pragma unroll
    for (int lane = 0; lane < 4; ++lane) {
      corners[lane][own_bin] = {lane_of(points[0], lane), lane_of(points[1], lane), lane_of(points[2], lane),
                                lane_of(points[3], lane)};
    }
    __syncthreads();

    const auto mapped = [&](Rgba stored, int x, int y) {
      return filter.moved(spread(stored, in.lanes), [&](int bin, float beyond, int lane) {
        Rgba at = corners[lane][bin];
        if (beyond > 0) at += (corners[lane][bin + 1] - at) * beyond;
        const float upper = at.r + (at.g - at.r) * columns.share_of_second(x);
        const float lower = at.b + (at.a - at.b) * columns.share_of_second(x);
        return upper + (lower - upper) * rows.share_of_second(y);
      });
    };
#pragma unroll 1
    for (int y = rows.start + threadIdx.y; y < rows.end; y += batch * warps) {
#pragma unroll 1
      for (int x = columns.start + threadIdx.x; x < columns.end; x += 32) {
        Patch<batch, 1> patch{x, y, warps, {}};
        patch.update([&](Rgba, int, int row) { return in.stored(x, row); });
        patch.update(mapped);
        out.write(patch, rows.end);
      }
    }
  }

  static SetUp<CurvesInCells> set_up(const ApplyCurves& filter, const Job& /*job*/) {
    const int cells = filter.tiles.count + 1;
    const Extent grid{cells * CellColumns::blocks_in_a_cell(filter.tiles.width),
                      cells * CellRows::blocks_in_a_cell(filter.tiles.height)};
    return {{filter}, {grid, {32, bins / 32}}};
  }
};

}  // namespace tt::cuda::tones
