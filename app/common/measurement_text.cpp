#include "app/common/measurement_text.hpp"

#include <fmt/format.h>

#include "core/pixels/texel.hpp"

namespace tt {
std::string psnr_text(double psnr) {
  if (std::isnan(psnr)) return "none";
  return std::isinf(psnr) ? "infinite" : fmt::format("{:.2f} dB", psnr);
}

std::string duration_text(double microseconds) {
  if (microseconds < 1000) return fmt::format("{:.0f} us", microseconds);
  return microseconds < 1e6 ? fmt::format("{:.1f} ms", microseconds / 1e3)
                            : fmt::format("{:.2f} s", microseconds / 1e6);
}

std::string to_text(Pixel pixel) { return fmt::format("({}, {})", pixel.x, pixel.y); }

std::string number_text(double value, int digits) {
  return std::isnan(value) ? "NaN" : fmt::format("{:.{}g}", value, digits);
}

std::string stored_text(float value, Sample sample) {
  if (sample == Sample::u8) return std::to_string(from_float<unsigned char>(value));
  if (sample == Sample::u16) return std::to_string(from_float<unsigned short>(value));
  return sample == Sample::f16 || std::isnan(value) ? number_text(value, 5) : fmt::format("{}", value);
}

const char* channel_name(const ImageDesc& desc, int channel) {
  if (desc.format.channels > 2) return std::array{"R", "G", "B", "A"}.at(channel);
  return (desc.lanes() == Lanes::pair ? std::array{"U", "V"} : std::array{"Y", "A"}).at(channel);
}

std::vector<std::pair<std::string, std::string>> lines_of(const Comparison& comparison) {
  const double share = 100.0 * static_cast<double>(comparison.differing) / static_cast<double>(comparison.pixels);
  std::vector<std::pair<std::string, std::string>> lines{
      {"largest error", std::isinf(comparison.max_abs) ? "NaN or infinite" : number_text(comparison.max_abs, 6)},
      {"worst pixel", comparison.worst ? to_text(*comparison.worst) : "none"},
      {"differing pixels",
       fmt::format("{} ({:.4g}%)", comparison.differing, share < 100 ? std::min(share, 99.99) : share)},
      {"PSNR", psnr_text(comparison.psnr)},
      {"SSIM", std::isnan(comparison.ssim) ? "none" : fmt::format("{:.4f}", comparison.ssim)}};
  if (comparison.flip) lines.emplace_back("FLIP", fmt::format("{:.4f}", *comparison.flip));
  if (comparison.endpoint_error)
    lines.emplace_back("endpoint error", number_text(*comparison.endpoint_error) + " pixels");
  return lines;
}

std::string metric_text(const Comparison& comparison, Metric metric) {
  constexpr std::array labels{"PSNR", "SSIM", "FLIP", "largest error", "endpoint error"};
  const double value = value_of(comparison, metric);
  return fmt::format("{} {}", labels.at(static_cast<int>(metric)),
                     metric == Metric::psnr ? psnr_text(value) : number_text(value));
}

std::string outcome_text(const SweepPoint& point) {
  if (!point.comparison) return point.error;
  return fmt::format("{} in {}", metric_text(*point.comparison, point.aim.value_or(default_metric(*point.comparison))),
                     duration_text(1000 * point.milliseconds));
}

}  // namespace tt
