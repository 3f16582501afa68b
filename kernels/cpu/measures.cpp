// Measures, in bands of rows whose sums are merged in order, so that a figure does not depend on the threads.
#include <array>
#include <vector>

#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"
#include "kernels/measures/differences.hpp"
#include "kernels/measures/histogram.hpp"
#include "kernels/measures/ssim.hpp"

namespace tt::cpu {
namespace {

constexpr int band_height = 32;

/// Gives what `add(sum, own, other, index)` makes of `empty` in each band.
template <class Sum, class Add>
std::vector<Sum> sum_bands(const BoundLaunch& launch, Region region, bool reads_other, const Sum& empty, Add add) {
  std::vector<Sum> sums(divide_up(region.height, band_height));
  in_parallel(launch, static_cast<int>(sums.size()), 2 * region.width, [&](int band, std::span<Rgba> buffer) {
    const std::span own = buffer.first(region.width);
    const std::span other = buffer.last(region.width);
    const int top = region.y + band * band_height;
    Sum sum = empty;
    for (int y = top; y < std::min(top + band_height, region.y + region.height); ++y) {
      read_row(launch.source(), region.x, y, own);
      if (reads_other) read_row(launch.in.readers[1], region.x, y, other);
      for (int i = 0; i < region.width; ++i)
        add(sum, own[i], other[i], y * launch.source().view.desc.width + region.x + i);
    }
    sums[band] = sum;
  });
  return sums;
}

template <class Reduction>
void run_reduction(const BoundLaunch& launch) {
  using Sum = Reduction::Sum;
  const Reduction& reduction = *launch.as<Reduction>();
  const auto add = [&](Sum& sum, Rgba own, Rgba other, unsigned index) { reduction.add(sum, own, other, index); };
  Sum total = Reduction::start(launch.source()(reduction.region.x, reduction.region.y));
  for (const Sum& band : sum_bands(launch, reduction.region, Reduction::reads_other, total, add))
    Reduction::merge(total, band);
  std::memcpy(launch.out.view.data, &total, sizeof(total));
}

void count_values(const BoundLaunch& launch) {
  using Sum = CountValues::Sum;
  const CountValues& count = *launch.as<CountValues>();
  const Bins bins = count.bins(launch.source().lanes, launch.in.readers[1].view);
  const auto add = [bins](Sum& sum, Rgba own, Rgba /*other*/, unsigned /*index*/) {
    for (int lane = 0; lane < 4; ++lane) {
      if (is_finite(lane_of(own, lane))) ++sum.counts[bins.of(lane_of(own, lane))][lane];
    }
  };
  Sum total{.bins = bins};
  for (const Sum& band : sum_bands(launch, count.region, false, total, add)) {
    for (int i = 0; i < 4 * Bins::count; ++i) total.counts[i / 4][i % 4] += band.counts[i / 4][i % 4];
  }
  std::memcpy(launch.out.view.data, &total, sizeof(total));
}

void make_ssim_moments(const BoundLaunch& launch) {
  constexpr int radius = SsimMoments::radius;
  const SsimMoments moments = *launch.as<SsimMoments>();
  const ImageDesc& desc = launch.out.view.desc;
  const int padded = desc.width + 2 * radius;
  in_parallel(launch, desc.height, 2 * padded, [&](int y, std::span<Rgba> buffer) {
    std::array<const Rgba*, 2 * radius + 1> lines{};
    for (int k = 0; k <= 2 * radius; ++k)
      lines[k] =
          moments.vertical ? launch.source().view.row<Rgba>(clamped(y + k - radius, 0, desc.height - 1)) : &buffer[k];
    if (!moments.vertical) {
      read_row(launch.source(), -radius, y, buffer.first(padded));
      read_row(launch.in.readers[1], -radius, y, buffer.last(padded));
      for (int x = 0; x < padded; ++x) buffer[x] = moments.of(buffer[x], buffer[padded + x]);
    }
    Rgba* const out = launch.out.view.row<Rgba>(y);
    for (int x = 0; x < desc.width; ++x) out[x] = moments.along([&](int k) { return lines[radius + k][x]; });
  });
}

}  // namespace

const Kernel value_reduction{"value_reduction", is<ValueReduction>, run_reduction<ValueReduction>, true};
const Kernel difference_reduction{"difference_reduction", is<DifferenceReduction>, run_reduction<DifferenceReduction>,
                                  true};
const Kernel ssim_reduction{"ssim_reduction", is<SsimReduction>, run_reduction<SsimReduction>, true};
const Kernel ssim_moments{"ssim_moments", is<SsimMoments>, make_ssim_moments, true};
const Kernel value_counts{"value_counts", is<CountValues>, count_values, true};

}  // namespace tt::cpu
