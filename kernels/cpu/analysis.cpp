// Connected components, percentiles' counts, and FLIP's blurs.
#include <algorithm>
#include <array>
#include <vector>

#include "core/error.hpp"
#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"

namespace tt::cpu {
namespace {

/// Union-find over pixels. A parent is always an earlier pixel, so a root is its region's first.
class PixelForest {
 public:
  static constexpr int background = -1;

  explicit PixelForest(long long pixels) : parents(pixels) {}

  void join(int pixel, int other) {
    if (parents[other] == background) return;
    const int a = root(pixel);
    const int b = root(other);
    parents[std::max(a, b)] = std::min(a, b);
  }

  /// Replaces each parent by its region's label, or by 0, and returns how many regions there are.
  int label() {
    int count = 0;
    for (int pixel = 0; int& entry : parents) {
      const int label_of_parent = entry == background ? 0 : parents[entry];
      entry = entry == pixel++ ? ++count : label_of_parent;
    }
    return count;
  }

  std::vector<int> parents;

 private:
  int root(int pixel) {
    while (parents[pixel] != pixel) pixel = parents[pixel] = parents[parents[pixel]];
    return pixel;
  }
};

void join_neighbours(PixelForest& forest, int x, int y, int width, bool diagonal) {
  const int pixel = y * width + x;
  if (x > 0) forest.join(pixel, pixel - 1);
  if (y == 0) return;
  forest.join(pixel, pixel - width);
  if (diagonal && x > 0) forest.join(pixel, pixel - width - 1);
  if (diagonal && x + 1 < width) forest.join(pixel, pixel - width + 1);
}

void label_components(const BoundLaunch& launch) {
  const ImageDesc& desc = launch.out.view.desc;
  const int width = desc.width;
  PixelForest forest(desc.pixels());
  in_parallel(launch, desc.height, width, [&](int y, std::span<Rgba> row) {
    read_row(launch.source(), 0, y, row);
    for (int x = 0; x < width; ++x)
      forest.parents[y * width + x] = is_zero(row[x], launch.source().lanes) ? PixelForest::background : y * width + x;
  });
  const bool diagonal = launch.as<Components>()->connectivity == Neighbours::eight;
  for (int y = 0; y < desc.height; ++y) {
    if (launch.stop.stop_requested()) return;
    for (int x = 0; x < width; ++x) {
      if (forest.parents[y * width + x] != PixelForest::background) join_neighbours(forest, x, y, width, diagonal);
    }
  }
  if (forest.label() > Components::most_regions) throw Error("{}", Components::too_many);
  in_parallel(launch, desc.height, width, [&](int y, std::span<Rgba> row) {
    for (int x = 0; x < width; ++x) row[x] = splat(static_cast<float>(forest.parents[y * width + x]));
    write_row(launch.out, 0, y, row);
  });
}

void count_digits(const BoundLaunch& launch) {
  const CountDigits& count = *launch.as<CountDigits>();
  const ImageDesc& desc = launch.source().view.desc;
  const int columns = launch.out.view.desc.width;
  const CountDigits::Prefixes wanted = count.prefixes(launch.in);
  in_parallel(launch, count.bands, std::max(desc.width, columns), [&](int band, std::span<Rgba> buffer) {
    std::array<std::array<unsigned, RankSearch::digits>, 4> counts{};
    for (int y = band; y < desc.height; y += count.bands) {
      read_row(launch.source(), 0, y, buffer.first(desc.width));
      for (const Rgba c : buffer.first(desc.width))
        count.tally(c, wanted, [&](int lane, unsigned digit) { ++counts[lane][digit]; });
    }
    for (int x = 0; x < columns; ++x)
      buffer[x] = CountDigits::counts_at(x, wanted, [&](int lane, int digit) { return counts[lane][digit]; });
    write_row(launch.out, 0, band, buffer.first(columns));
  });
}

void correlate_lanes(const BoundLaunch& launch) {
  const LaneTaps::Axis axis = launch.as<LaneTaps>()->axis(launch.vertical);
  const int width = launch.out.view.desc.width;
  in_parallel(launch, launch.out.view.desc.height, 2 * (width + axis.radius), [&](int y, std::span<Rgba> buffer) {
    const std::span sums = buffer.first(width);
    const std::span line = buffer.subspan(width);
    if (launch.vertical) {
      std::ranges::fill(sums, Rgba{});
      for (int k = 0; k <= 2 * axis.radius; ++k) {
        read_row(launch.source(), 0, y + k - axis.radius, line.first(width));
        for (int x = 0; x < width; ++x) sums[x] += line[x] * axis.taps[k];
      }
    } else {
      read_row(launch.source(), -axis.radius, y, line);
      for (int x = 0; x < width; ++x) sums[x] = axis.along([&](int i) { return line[i]; }, x + axis.radius);
    }
    write_row(launch.out, 0, y, sums);
  });
}

}  // namespace

const Kernel component_labels{"component_labels", is<Components>, label_components, true};
const Kernel digit_counts{"digit_counts", is<CountDigits>, count_digits, true};
const Kernel lane_taps{"lane_taps", is<LaneTaps>, correlate_lanes, false, true};

}  // namespace tt::cpu
