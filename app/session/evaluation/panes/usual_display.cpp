#include "app/session/evaluation/panes/usual_display.hpp"

#include "app/session/render/overlay_painter.hpp"

namespace tt {
namespace {

/// Grey integers that go no higher are labels. As a picture, they would be nearly black.
constexpr float highest_label = 31.5F;

/// Resampling and rounding take a picture this far outside 0..1.
constexpr float overshoot = 0.01F;

}  // namespace

Display without_usual(Display display, const PaneLayers& layers, const TileRange* source_range, const ImageDesc& source,
                      bool changed) {
  if (display.range != Display::Range::usual) return display;
  const TileRange range =
      source_range != nullptr && source.colour.is_data() && !source.holds_vectors() ? *source_range : TileRange{};
  const bool small_integers = !is_float(source.format.sample) && source.format.channels == 1 && !changed &&
                              range.high > 0 && range.high * label_unit(source.format.sample) < highest_label;
  const bool labels = layers.holds_counts || small_integers;
  const auto [low, high] = layers.sent_range.value_or(std::array{0.0, 1.0});
  // A sender gives the range as its array holds the values.
  const double unit = layers.sent_range ? label_unit(source.format.sample) : 1;
  display.low = low / unit;
  display.high = high / unit;
  const bool outside = range.low < -overshoot || range.high > 1 + overshoot;
  const bool follows = labels || outside || display.palette == Display::diverging;
  display.range = follows && !layers.sent_range ? Display::Range::automatic : Display::Range::fixed;
  if (labels && display.palette < 0 && source.format.channels == 1) display.palette = 0;
  return display;
}

std::optional<TileRange> range_in(const Measurements* measurements, const Display& display, const ImageDesc& shown) {
  if (measurements == nullptr || !measurements->statistics) return std::nullopt;
  const auto& channels = measurements->statistics->channels;
  TileRange range;
  for (int i = 0; i < std::ssize(channels); ++i) {
    if (display.channel >= 0 ? i != display.channel : i >= ranged_channels(shown)) continue;
    range.low = std::fmin(range.low, static_cast<float>(channels[i].least));
    range.high = std::fmax(range.high, static_cast<float>(channels[i].most));
  }
  if (is_float(shown.format.sample)) return range;
  return TileRange{std::max(range.low, 0.0F),
                   std::min(range.high, 1.0F)};  // The statistics are of values before rounding.
}

Display with_range(Display display, const std::optional<TileRange>& range) {
  if (!display.automatic() || !range || range->low > range->high) return display;
  double low = range->low;
  double high = range->high;
  if (display.palette == Display::diverging) low = -(high = std::max(std::abs(low), std::abs(high)));
  if (low < high) std::tie(display.low, display.high) = std::pair(low, high);
  return display;
}

}  // namespace tt
