// The median filter above radius 3, for any format. A block sorts one channel of a tile, so that any set of the tile's
// pixels is a bit set indexed by rank. A window is then the intersection of a band of columns and a band of rows, and
// its median is found by population counts, 32 bits at a time.
#pragma once

#include <cub/block/block_radix_sort.cuh>
#include "kernels/cuda/pixels.cuh"
#include "kernels/filters/denoise/median.hpp"

namespace tt::cuda::median_ranks {

constexpr int min_radius = 4;
constexpr int side = 48;  // The largest tile that fits 48 KiB.
constexpr int threads = 256;
constexpr int items = side * side / threads;
constexpr int words = side * side / 32;
constexpr int band_pitch = words + 4;  // An odd number of 16-byte reads, to avoid bank conflicts.
constexpr int max_results = (side - 2 * min_radius) * (side - 2 * min_radius);

using Sort = cub::BlockRadixSort<unsigned, threads, items, unsigned short>;
using Bands = unsigned[2][side][band_pitch];

struct Shared {
  union {
    Sort::TempStorage sort;
    alignas(16) Bands bands;  ///< Indexed by [0 for columns, 1 for rows][the band's first column or row].
  };
  unsigned short places[side * side];  ///< The position in the tile of the pixel with each rank.
  unsigned short picked[4][max_results];
};

/// A sort key with only as many bits as the sample type, so that small types need fewer radix sort passes.
TT_DEVICE unsigned key_of(float value, Sample sample) {
  if (sample == Sample::u8) return from_float<unsigned char>(value);
  if (sample == Sample::u16) return from_float<unsigned short>(value);
  if (sample == Sample::f32) return sort_key(value);
  const unsigned bits = to_half(value).bits;
  return bits ^ (bits >= 0x8000 ? 0xFFFF : 0x8000);
}

/// Builds the bit set of every band. `places[i]` is the position of the pixel whose rank is threadIdx.x + i * threads.
TT_DEVICE void make_bands(Shared& shared, const unsigned short (&places)[items], int window) {
  for (int i = threadIdx.x; i < sizeof(Bands) / 16; i += threads) reinterpret_cast<uint4*>(shared.bands)[i] = {};
  __syncthreads();
#pragma unroll
  for (int i = 0; i < items; ++i) {
    const int rank = threadIdx.x + i * threads;
    shared.places[rank] = places[i];
    atomicOr(&shared.bands[0][places[i] % side][rank / 32], 1U << rank % 32);
    atomicOr(&shared.bands[1][places[i] / side][rank / 32], 1U << rank % 32);
  }
  __syncthreads();
  if (threadIdx.x < 2 * words) {  // Combines the bit sets of single lines into those of bands.
    auto& lines = shared.bands[threadIdx.x / words];
    const int word = threadIdx.x % words;
    unsigned band = 0;
    for (int i = 0; i < window - 1; ++i) band |= lines[i][word];
    for (int i = 0; i + window <= side; ++i) {
      band |= lines[i + window - 1][word];
      const unsigned leaving = lines[i][word];
      lines[i][word] = band;
      band ^= leaving;
    }
  }
  __syncthreads();
}

/// Finds the rank that is set in both bands and has `order` such ranks below it.
TT_DEVICE int find_rank(const unsigned* columns, const unsigned* rows, int order) {
  int word = 0;
  for (;; word += 4) {
    const uint4 a = *reinterpret_cast<const uint4*>(columns + word);
    const uint4 b = *reinterpret_cast<const uint4*>(rows + word);
    const int count = __popc(a.x & b.x) + __popc(a.y & b.y) + __popc(a.z & b.z) + __popc(a.w & b.w);
    if (count > order) break;
    order -= count;
  }
  unsigned bits = columns[word] & rows[word];
  for (; __popc(bits) <= order; ++word, bits = columns[word] & rows[word]) order -= __popc(bits);
  int bit = 0;
#pragma unroll
  for (int width = 16; width > 0; width /= 2) {
    if (__popc(bits & ((1U << (bit + width)) - 1)) <= order) bit += width;
  }
  return 32 * word + bit;
}

struct MedianByRanks {
  static constexpr const char* header = "kernels/cuda/rank/median_ranks.cuh";
  static constexpr int threads = median_ranks::threads;
  TT_HD static constexpr int min_blocks(bool /*light*/) { return 4; }
  int radius;
  Sample sample;

  TT_DEVICE void operator()(const auto& in, const auto& out, const Dispatch& dispatch) const {
    __shared__ Shared shared;
    const int window = 2 * radius + 1;
    const int results = side - 2 * radius;
    const int left = blockIdx.x * results;
    const int top = (dispatch.first_block_row + blockIdx.y) * results;
    const Lanes lanes = out.first_lanes;
    const auto value = [&](int place, int channel) {
      return lane_of(channels_of(in(left - radius + place % side, top - radius + place / side), lanes), channel);
    };

#pragma unroll 1
    for (int channel = 0; channel < channel_count(lanes); ++channel) {
      unsigned keys[items];
      unsigned short places[items];
#pragma unroll
      for (int i = 0; i < items; ++i) {
        places[i] = threadIdx.x + i * threads;
        keys[i] = key_of(value(places[i], channel), sample);
      }
      Sort(shared.sort).SortBlockedToStriped(keys, places, 0, 8 * size_of(sample));
      __syncthreads();
      make_bands(shared, places, window);
      for (int i = threadIdx.x; i < results * results; i += threads) {
        shared.picked[channel][i] =
            shared.places[find_rank(shared.bands[0][i % results], shared.bands[1][i / results], window * window / 2)];
      }
      __syncthreads();
    }

    for (int i = threadIdx.x; i < results * results; i += threads) {
      const Rgba channels = each(Rgba{0, 1, 2, 3}, [&](int channel) {
        return channel < channel_count(lanes) ? value(shared.picked[channel][i], channel) : 0.0F;
      });
      Patch<1, 1> patch{left + i % results, top + i / results, 0, {{spread(channels, lanes)}}};
      out.write(patch);
    }
  }

  static SetUp<MedianByRanks> set_up(const Median& filter, const Job& job) {
    const int results = side - 2 * filter.radius;
    return {{filter.radius, job.in.format.sample}, {job.grid(results, results), {threads}}};
  }
};

}  // namespace tt::cuda::median_ranks
