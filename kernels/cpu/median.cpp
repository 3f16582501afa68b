// The median of any type in time that grows with the radius. A tile's values are sorted once, so that a window is a set
// of ranks: one bit each. Moving the window flips the bits of two edges, and the median moves a few set bits along.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "kernels/cpu/clones.hpp"
#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"

namespace tt::cpu {
namespace {

constexpr int tile_side = 80;  // Large, so that the margin adds little to the sorting.
constexpr int max_side = tile_side + 2 * Median::max_radius;
constexpr int max_count = max_side * max_side;

/// A key above a place in the tile.
using Entries = std::array<std::uint64_t, max_count>;

/// A radix sort by key, which skips the bytes that are the same everywhere.
void sort(Entries& entries, int count) {
  Entries sorted;
  for (int shift = 32; shift < 64; shift += 8) {
    std::array<int, 257> starts{};
    for (int i = 0; i < count; ++i) ++starts[(entries[i] >> shift & 255) + 1];
    if (std::ranges::count(starts, count) > 0) continue;
    for (int digit = 0; digit < 256; ++digit) starts[digit + 1] += starts[digit];
    for (int i = 0; i < count; ++i) sorted[starts[entries[i] >> shift & 255]++] = entries[i];
    std::copy_n(sorted.begin(), count, entries.begin());
  }
}

class RankSet {
 public:
  void flip(int rank, int change) {
    words_[rank / 64] ^= std::uint64_t{1} << rank % 64;
    before_ += rank / 64 < word_ ? change : 0;
  }

  /// The member that has `order` others below it.
  int find(int order) {
    while (before_ > order) before_ -= std::popcount(words_[--word_]);
    while (before_ + std::popcount(words_[word_]) <= order) before_ += std::popcount(words_[word_++]);
    std::uint64_t bits = words_[word_];
    for (int i = before_; i < order; ++i) bits &= bits - 1;
    return 64 * word_ + std::countr_zero(bits);
  }

 private:
  std::array<std::uint64_t, divide_up(max_count, 64)> words_{};
  int word_ = 0;    ///< Where the last search ended.
  int before_ = 0;  ///< The members in earlier words.
};

/// One lane of a tile. `in` is `side` pixels square, and `out` `tile_side`. The caller makes `set`, as Clang 19 leaves
/// out a constructor that only a cloned function calls.
TT_ALSO_FOR("popcnt")
void filter_lane(const Tile& tile, int radius, float Rgba::* lane, RankSet set = {}) {
  const int window = 2 * radius + 1;
  const int pitch = tile.width + 2 * radius;
  const int count = pitch * (tile.height + 2 * radius);
  Entries entries;
  for (int i = 0; i < count; ++i) entries[i] = std::uint64_t{sort_key(tile.in[i].*lane)} << 32 | i;
  sort(entries, count);
  std::array<std::uint16_t, max_count> ranks{};
  for (int rank = 0; rank < count; ++rank) ranks[entries[rank] & 0xFFFF] = rank;

  const auto flip_edge = [&](int x, int y, int step, int change) {
    for (int i = 0; i < window; ++i) set.flip(ranks[y * pitch + x + i * step], change);
  };
  for (int y = 0; y < window - 1; ++y) flip_edge(0, y, 1, 1);
  // To the right, down, to the left, down...
  for (int y = 0, x = 0; y < tile.height; ++y) {
    flip_edge(x, y + window - 1, 1, 1);
    for (int i = 0; i < tile.width; ++i) {
      if (i > 0) {
        const bool rightwards = y % 2 == 0;
        flip_edge(rightwards ? x : x + window - 1, y, pitch, -1);
        flip_edge(rightwards ? x + window : x - 1, y, pitch, 1);
        x += rightwards ? 1 : -1;
      }
      tile.out[y * tile.width + x].*lane = from_sort_key(entries[set.find(window * window / 2)] >> 32);
    }
    flip_edge(x, y, 1, -1);
  }
}

void run(const BoundLaunch& launch) {
  const int radius = launch.as<Median>()->radius;
  const Lanes lanes = launch.out.first_lanes;
  const bool gray = lanes <= Lanes::gray_alpha;
  for_each_tile(launch, tile_side, radius, 0, [&](const Tile& tile) {
    filter_lane(tile, radius, &Rgba::r);
    if (!gray) filter_lane(tile, radius, &Rgba::g);
    if (lanes > Lanes::pair) filter_lane(tile, radius, &Rgba::b);
    if (lanes == Lanes::gray_alpha || lanes > Lanes::rgb) filter_lane(tile, radius, &Rgba::a);
    if (!gray) return;
    for (Rgba& c : std::span(tile.out, tile.width * tile.height)) c.g = c.b = c.r;
  });
}

}  // namespace

const Kernel median_ranks{"median_ranks", is<Median>, run};

}  // namespace tt::cpu
