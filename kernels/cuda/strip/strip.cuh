// Runs a chain of small stencils in one launch, on any layout. This kernel is never precompiled, because each radius
// needs its own code.
//
// A warp walks down a strip of one channel, four pixels per thread, and passes each pair of rows from stencil to
// stencil in registers. The threads at both ends of the warp only compute the halo. With several channels, a block has
// one warp per channel: its threads load and store whole pixels, and exchange them with the warps through shared
// memory.
//
// The items of a batch are treated as lying side by side, each with its own halo, and strips are cut from that one wide
// image. So narrow images leave no thread idle.
#pragma once

#include "kernels/cuda/generated.cuh"
#include "kernels/cuda/strip/stencils.cuh"

namespace tt::cuda {

/// One link of the chain: a stencil whose values are at byte `Offset`, and the channelwise steps before the next one.
template <class Stencil, int Offset, class... Steps>
struct Link {
  static constexpr int radius = Stencil::radius;
  Stencil stencil;
  float last_row[4];

  TT_DEVICE void push(const Context& context, RowPair& rows) {
    stencil.push(context.value<typename Stencil::Values, Offset>(), rows);
  }

  /// Runs the link's pointwise steps. (x, y) is the position of the first result.
  TT_DEVICE static void run_steps(const Context& context, RowPair& rows, int x, int y) {
    Quads<2> patch{x, y, 1, {}};
#pragma unroll
    for (int i = 0; i < 8; ++i) patch.pixels[i / 4][i % 4] = splat(rows[i / 4][i % 4]);
    (Steps::run(context, patch), ...);
#pragma unroll
    for (int i = 0; i < 8; ++i) rows[i / 4][i % 4] = patch.pixels[i / 4][i % 4].r;
  }

  /// Applies a clamped border to rows `y` and `y` + 1 of an intermediate image that is never stored. The rows above the
  /// image repeat its first row, which is not known until it arrives, so the stencil is primed with that row then.
  TT_DEVICE void clamp_rows(const Context& context, RowPair& rows, int y, int height) {
    if (y > 0 && y < height - 2) return;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      rows[0][i] = y < 0 ? rows[1][i] : y < height ? rows[0][i] : last_row[i];
      last_row[i] = rows[1][i] = y + 1 < height ? rows[1][i] : rows[0][i];
    }
#pragma unroll 1
    for (int turn = y == 0 || y == -1 ? 0 : radius; turn < radius; turn += 2) {
      RowPair first;
#pragma unroll
      for (int i = 0; i < 8; ++i) first[i / 4][i % 4] = rows[0][i % 4];
      push(context, first);
    }
  }
};

/// Applies a clamped border to the pixels left and right of the image, by shuffling the edge values from other threads.
template <bool WholeQuads>
TT_DEVICE void clamp_columns(RowPair& rows, int x, int width) {
  const int lane = threadIdx.x % 32;
  const int last = width - 1;
  if (!__any_sync(whole_warp, x < 0 || x + 3 > last)) return;
#pragma unroll
  for (auto& row : rows) {
    if constexpr (WholeQuads) {
      const int inside = clamped(x, 0, width - 4);
      const float edge = __shfl_sync(whole_warp, x == 0 ? row[0] : row[3], lane + (inside - x) / 4);
#pragma unroll
      for (float& value : row) value = x == inside ? value : edge;
    } else {
      const float left = __shfl_sync(whole_warp, row[0], lane - x / 4);
      const float right =
          __shfl_sync(whole_warp, lane_of({row[0], row[1], row[2], row[3]}, last % 4), lane + last / 4 - x / 4);
#pragma unroll
      for (int i = 0; i < 4; ++i) row[i] = x < 0 ? left : x + i > last ? right : row[i];
    }
  }
}

template <class Head, class... Tail>
struct Chain {
  Head head;
  Chain<Tail...> tail;

  /// Passes two rows through the chain. `y` is the first of them.
  template <bool WholeQuads>
  TT_DEVICE void push(const Context& context, RowPair& rows, int x, int y, const ImageDesc& desc) {
    head.push(context, rows);
    y -= Head::radius;
    Head::run_steps(context, rows, x, y);
    clamp_columns<WholeQuads>(rows, x, desc.width);
    tail.head.clamp_rows(context, rows, y, desc.height);
    tail.template push<WholeQuads>(context, rows, x, y, desc);
  }
};

template <class Head>
struct Chain<Head> {
  Head head;

  template <bool WholeQuads>
  TT_DEVICE void push(const Context& context, RowPair& rows, int /*x*/, int /*y*/, const ImageDesc& /*desc*/) {
    head.push(context, rows);
  }
};

struct StripGeometry {
  static constexpr const char* header = "kernels/cuda/strip/strip.cuh";
  int height;  ///< Result rows per strip.
  int entries;

  /// The number of halo threads, which give no result, at each end of a warp and on each side of a batch item.
  TT_HD static constexpr int margin(int radius) { return divide_up(radius, 4); }

  /// The rows that a thread loads per iteration. They are prefetched one iteration ahead.
  TT_HD static constexpr int loads(int channels) { return channels == 1 ? 4 : 2; }

  /// Whether no quad straddles an edge of the image.
  static bool has_whole_quads(int width) { return width % 4 == 0 && width > 4; }

  /// The most batch items that one launch can take.
  static int most_entries(int width, int radius) { return (1 << 30) / (divide_up(width, 4) + 2 * margin(radius)); }

  /// Chooses the strip height. Each strip begins with warm-up rows that give no result, so strips are as tall as they
  /// can be while they still fill the GPU, which has room for `slots` blocks.
  static int best_height(int height, int radius, int turn_rows, int across, double slots) {
    int best = height;
    double least = 1e300;
    for (int turns = divide_up(height + 2 * radius, turn_rows); turns * turn_rows > 2 * radius;
         turns -= 1 + turns / 32) {
      const int results = turns * turn_rows - 2 * radius;
      const double waves = static_cast<double>(across) * divide_up(height, results) / slots;
      // Set-up costs as much as one iteration. Blocks of later waves start as others end, and the last ones run nearly
      // alone.
      const double time = (turns + 1) * (waves <= 1 ? 1 : waves + 0.25);
      if (time < least) least = time, best = results;
    }
    return best;
  }

  /// Computes the launch configuration. `blocks` is how many blocks a multiprocessor holds.
  static SetUp<StripGeometry> fitted(int channels, int radius, int blocks, const Job& job) {
    if (job.entries > most_entries(job.out.width, radius)) return {{}, {}, false};
    const int helpers = 2 * margin(radius);
    const int across = divide_up(job.entries * (divide_up(job.out.width, 4) + helpers) - helpers, 32 - helpers);
    const int height =
        best_height(job.out.height, radius, loads(channels) * channels, across, 1.0 * blocks * job.multiprocessors);
    return {{height, job.entries}, {{across, divide_up(job.out.height, height)}, {32 * channels}}};
  }
};

/// The strip kernel. `WholeQuads` requires a clamped border and a width that is a multiple of 4 and greater than 4. All
/// loads are then whole quads.
template <int Channels, bool WholeQuads, int MinBlocks, class... Links>
struct Strip : StripGeometry {
  static constexpr int threads = 32 * Channels;
  TT_HD static constexpr int min_blocks(bool /*light*/) { return MinBlocks; }
  static constexpr int radius = (Links::radius + ...);
  static constexpr int helpers = margin(radius);
  static constexpr int own_rows = loads(Channels);
  static constexpr int turn_rows = own_rows * Channels;

  /// The padding puts the rows that neighbouring threads load in different banks.
  using Tile = float4[Channels][turn_rows][32 + divide_up(8, Channels)];

  struct Column {
    int entry;
    int x;
    bool has_results;
  };

  TT_DEVICE Column column_of(int lane, int width) const {
    const unsigned in_an_entry = divide_up(width, 4) + 2 * helpers;
    const unsigned number = blockIdx.x * (32 - 2 * helpers) + lane;
    const int entry = number / in_an_entry;
    const int x = 4 * (static_cast<int>(number - entry * in_an_entry) - helpers);
    return {min(entry, entries - 1), x,
            lane >= helpers && lane < 32 - helpers && entry < entries && x >= 0 && x < width};
  }

  /// Loads a thread's rows for each iteration.
  template <class In>
  struct Loader {
    const In in;
    int x;
    bool by_quads;
    typename In::Quad quads[own_rows];

    TT_DEVICE int inside() const { return clamped(x, 0, in.view.desc.width - 4); }
    TT_DEVICE int row(int y) const { return resolve(y, in.view.desc.height, in.border); }

    TT_DEVICE void start(int y) {
      if (!by_quads) return;
#pragma unroll
      for (int i = 0; i < own_rows; ++i) quads[i] = in.load(inside(), max(row(y + i * Channels), 0));
    }

    TT_DEVICE void take(int i, int y, Rgba (&pixels)[4]) const {
      Quads<1> patch{inside(), max(row(y), 0), 0, {}};
      if (by_quads) {
        in.finish(quads[i], patch);
        if (in.border == Border::zero && row(y) < 0) patch = {};
      } else {
        patch.update([&](Rgba, int column, int) { return in(x + column - patch.x, y); });
      }
#pragma unroll
      for (int k = 0; k < 4; ++k) pixels[k] = patch.pixels[0][k];
    }
  };

  template <class In, class Out>
  TT_DEVICE void operator()(const In& any_in, const Out& any_out, const Dispatch& dispatch) const {
    __shared__ Tile tile;
    constexpr Lanes lanes = Out::first_lanes;
    const ImageDesc& desc = any_in.view.desc;
    const int loading_lane = threadIdx.x / Channels;
    const int first_row = threadIdx.x % Channels;
    const Column loading = column_of(loading_lane, desc.width);
    const Column filtering = column_of(threadIdx.x % 32, desc.width);
    const Out out = any_out.of_entry(dispatch.first_entry + loading.entry);
    const int top = blockIdx.y * height;
    const int bottom = min(top + height, desc.height);

    Loader<In> loader{any_in.of_entry(dispatch.first_entry + loading.entry), loading.x,
                      WholeQuads || __all_sync(whole_warp, loading.x >= 0 && loading.x + 4 <= desc.width)};
    Chain<Links...> chain{};
    const auto filter = [&](RowPair& rows, int y) {
      if constexpr (WholeQuads) clamp_columns<true>(rows, filtering.x, desc.width);
      chain.template push<WholeQuads>(any_in.context, rows, filtering.x, y, desc);
    };
    const auto write = [&](int y, auto channels) {
      if (!loading.has_results || y - radius < top || y - radius >= bottom) return;
      Quads<1> patch{loading.x, y - radius, 0, {}};
#pragma unroll
      for (int k = 0; k < 4; ++k) patch.pixels[0][k] = spread(channels(k), lanes);
      __builtin_assume(patch.y < out.view.desc.height && (!WholeQuads || patch.x + 4 <= out.view.desc.width));
      out.write(patch);
    };

    loader.start(top - radius + first_row);
#pragma unroll 1
    for (int y = top - radius; y < bottom + radius; y += turn_rows) {
      Rgba pixels[own_rows][4];
#pragma unroll
      for (int i = 0; i < own_rows; ++i) loader.take(i, y + first_row + i * Channels, pixels[i]);

      if constexpr (Channels == 1) {
        RowPair pairs[own_rows / 2];
#pragma unroll
        for (int i = 0; i < 4 * own_rows; ++i) pairs[i / 8][i / 4 % 2][i % 4] = pixels[i / 4][i % 4].r;
        if (y + turn_rows < bottom + radius) loader.start(y + turn_rows);
#pragma unroll
        for (int i = 0; i < own_rows; ++i) {
          if (i % 2 == 0) filter(pairs[i / 2], y + i);
          write(y + i, [&](int k) { return splat(pairs[i / 2][i % 2][k]); });
        }
      } else {
        // Each thread overwrites only the entries that it has just read itself, so no barrier is needed here.
#pragma unroll
        for (int i = 0; i < own_rows * Channels; ++i) {
          const auto at = [&](int k) { return lane_of(channels_of(pixels[i / Channels][k], lanes), i % Channels); };
          tile[i % Channels][first_row + i / Channels * Channels][loading_lane] = {at(0), at(1), at(2), at(3)};
        }
        if (y + turn_rows < bottom + radius) loader.start(y + turn_rows + first_row);
        __syncthreads();
        filter_own_channel(tile, y, filter);
        __syncthreads();
#pragma unroll
        for (int row = first_row, i = 0; i < own_rows; ++i, row += Channels) {
          Rgba quads[4]{};
#pragma unroll
          for (int channel = 0; channel < Channels; ++channel) {
            const float4 quad = tile[channel][row][loading_lane];
            quads[channel] = {quad.x, quad.y, quad.z, quad.w};
          }
          write(y + row, [&](int k) {
            return Rgba{lane_of(quads[0], k), lane_of(quads[1], k), lane_of(quads[2], k), lane_of(quads[3], k)};
          });
        }
      }
    }
  }

  TT_DEVICE static void filter_own_channel(Tile& tile, int y, auto filter) {
#pragma unroll 1
    for (int row = 0; row < turn_rows; row += 2) {
      float4& upper = tile[threadIdx.x / 32][row][threadIdx.x % 32];
      float4& lower = tile[threadIdx.x / 32][row + 1][threadIdx.x % 32];
      const float4 a = upper;
      const float4 b = lower;
      RowPair rows{{a.x, a.y, a.z, a.w}, {b.x, b.y, b.z, b.w}};
      filter(rows, y + row);
      upper = {rows[0][0], rows[0][1], rows[0][2], rows[0][3]};
      lower = {rows[1][0], rows[1][1], rows[1][2], rows[1][3]};
    }
  }

  static SetUp<StripGeometry> set_up(const auto& /*gather*/, const Job& job) {
    SetUp<StripGeometry> made = fitted(Channels, radius, MinBlocks, job);
    made.suits &= !WholeQuads || has_whole_quads(job.out.width);
    return made;
  }
};

}  // namespace tt::cuda
