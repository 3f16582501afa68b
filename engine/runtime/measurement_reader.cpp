#include "engine/runtime/measurement_reader.hpp"

#include <algorithm>

#include "kernels/measures/differences.hpp"
#include "kernels/measures/ssim.hpp"

namespace tt {
namespace {

/// For a search of the source, every stage and the result, beside all the other measures.
constexpr std::size_t most_bytes = (Stack::max_stages + 4) * sizeof(ValueReduction::Sum) + sizeof(CountValues::Sum) +
                                   sizeof(DifferenceReduction::Sum) + 4 * sizeof(SsimReduction::Sum);

template <class Measure>
Measure::Sum take(const char*& bytes) {
  typename Measure::Sum sum{};
  std::memcpy(&sum, bytes, sizeof(sum));
  bytes += sizeof(sum);
  return sum;
}

int lane_of_channel(const ImageDesc& desc, int channel) {
  return desc.alpha != Alpha::none && channel + 1 == desc.format.channels ? 3 : channel;
}

std::optional<Pixel> pixel_of(unsigned index, const ImageDesc& desc) {
  if (index == no_index) return std::nullopt;
  return Pixel{static_cast<int>(index) % desc.width, static_cast<int>(index) / desc.width};
}

Statistics statistics_of(const ValueReduction::Sum& sum, const Readout& readout) {
  Statistics statistics{readout.region, {}, sum.bad_pixels, pixel_of(sum.first_bad, readout.measured)};
  for (int channel = 0; channel < readout.measured.format.channels; ++channel) {
    const ValueReduction::Lane& lane = sum.lanes[lane_of_channel(readout.measured, channel)];
    auto& measurements =
        statistics.channels.emplace_back(Statistics::Channel{.nans = lane.nans, .infinities = lane.infinities});
    const auto count = static_cast<double>(readout.region.pixels() - lane.nans - lane.infinities);
    if (count == 0) continue;
    const double mean = lane.sum / count;
    measurements.least = lane.least;
    measurements.most = lane.most;
    measurements.mean = mean + lane.shift;
    measurements.deviation = lane.least < lane.most ? std::sqrt(std::max(lane.squares / count - mean * mean, 0.0)) : 0;
  }
  return statistics;
}

Histogram histogram_of(const CountValues::Sum& sum, const ImageDesc& desc) {
  Histogram histogram{sum.bins};
  for (int channel = 0; channel < desc.format.channels; ++channel) {
    auto& counts = histogram.channels.emplace_back();
    for (int bin = 0; bin < Bins::count; ++bin) counts.at(bin) = sum.counts[bin][lane_of_channel(desc, channel)];
  }
  return histogram;
}

Comparison comparison_of(const DifferenceReduction::Sum& sum, const Readout& readout) {
  Comparison comparison{readout.region.pixels(), sum.differing, sum.largest, pixel_of(sum.worst, readout.measured)};
  if (readout.levels > 0) comparison.max_abs = std::round(sum.largest * readout.levels) / readout.levels;
  if (std::isfinite(sum.largest))
    comparison.psnr = sum.squares > 0 ? -10 * std::log10(sum.squares / sum.finite_samples) : INFINITY;
  if (sum.known_vectors > 0) comparison.endpoint_error = sum.endpoint_errors / sum.known_vectors;
  return comparison;
}

Measurements measurements_of(const PlannedMeasures& planned, const char* sums) {
  Measurements measurements = planned.blank;
  double ssim = 0;
  int ssim_channels = 0;
  for (const Readout& readout : planned.readouts) {
    switch (readout.kind) {
      case Readout::Kind::statistics:
        measurements.statistics = statistics_of(take<ValueReduction>(sums), readout);
        break;
      case Readout::Kind::histogram:
        measurements.histogram = histogram_of(take<CountValues>(sums), readout.measured);
        break;
      case Readout::Kind::differences:
        measurements.comparison = comparison_of(take<DifferenceReduction>(sums), readout);
        break;
      case Readout::Kind::ssim: {
        const SsimReduction::Sum sum = take<SsimReduction>(sums);
        ssim += sum.windows > 0 ? sum.total / sum.windows : NAN;
        ++ssim_channels;
        break;
      }
      case Readout::Kind::flip: {
        const double mean = statistics_of(take<ValueReduction>(sums), readout).channels[0].mean;
        if (measurements.comparison && std::isfinite(measurements.comparison->max_abs))
          measurements.comparison->flip = mean;
        break;
      }
      case Readout::Kind::search: {
        const ValueReduction::Sum sum = take<ValueReduction>(sums);
        if (const auto first = pixel_of(sum.first_bad, readout.measured); first && !measurements.first_bad_image)
          measurements.first_bad_image = {readout.name, sum.bad_pixels, *first};
      }
    }
  }
  if (measurements.comparison && std::isfinite(measurements.comparison->max_abs) && ssim_channels > 0)
    measurements.comparison->ssim = ssim / ssim_channels;
  return measurements;
}

}  // namespace

void MeasurementReader::fetch(const PlannedMeasures& planned, std::span<const ImageView> images) {
  newest_ = (newest_ + 1) % runs_.size();
  Run& run = runs_.at(newest_);
  run.queued = false;
  if (!run.watch) run.watch = backend_.make_stopwatch();
  if (!run.sums) run.sums = backend_.allocate_host(most_bytes);
  run.planned = planned;
  auto* to = static_cast<char*>(run.sums.get());
  for (const Readout& readout : planned.readouts) {
    backend_.fetch_row(images[readout.image], to);
    to += images[readout.image].desc.row_size();
  }
  run.watch->mark(0);
  run.queued = true;
}

std::optional<Measurements> MeasurementReader::poll() {
  std::optional<Measurements> newest;
  for (std::size_t age = 0; age < runs_.size(); ++age) {
    Run& run = runs_.at((newest_ + runs_.size() - age) % runs_.size());
    if (!run.queued || !run.watch->reached(0)) continue;
    run.queued = false;
    if (!newest) newest = measurements_of(run.planned, static_cast<const char*>(run.sums.get()));
  }
  return newest;
}

bool MeasurementReader::waiting() const { return std::ranges::any_of(runs_, &Run::queued); }

}  // namespace tt
