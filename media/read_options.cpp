#include "media/read_options.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/param.hpp"

namespace tt {
namespace {

YuvMatrix parse_matrix(std::string_view text) {
  constexpr std::array<std::string_view, 6> names{"bt601",      "bt709",      "bt2020",
                                                  "bt601-full", "bt709-full", "bt2020-full"};
  constexpr std::array matrices{bt601, bt709, bt2020};
  const std::size_t place = place_among("matrix", text, names);
  YuvMatrix matrix = matrices.at(place % matrices.size());
  matrix.full_range = place >= matrices.size();
  return matrix;
}

Alpha parse_alpha(std::string_view text) {
  constexpr std::array<std::string_view, 4> names{"none", "padding", "straight", "premultiplied"};
  return static_cast<Alpha>(place_among("alpha", text, names));
}

long long parse_index(std::string_view text) {
  if (const auto index = parse_count(text)) return *index;
  throw UsageError("an index is a whole number from 0, not '{}'", text);
}

double parse_rate(std::string_view text) {
  const double rate = parse_number("a rate", text);
  if (rate < 0.1 || rate > 1000) throw UsageError("a rate is from 0.1 to 1000 frames a second, not {}", text);
  return rate;
}

}  // namespace

ReadOptions ReadOptions::parse(const SourceName::Options& options) {
  std::array<std::string_view, read_option_specs.size()> keys;
  std::ranges::transform(read_option_specs, keys.begin(), &ReadOptionSpec::key);
  ReadOptions parsed;
  for (const auto& [key, value] : options) {
    place_among("option of a source", key, keys);
    if (key == "raw") parsed.raw = RawLayout::parse(value);
    if (key == "yuv") parsed.yuv = parse_matrix(value);
    if (key == "index") parsed.index = parse_index(value);
    if (key == "axes") parsed.axes = static_cast<Axes>(place_among("axes", value, axes_names));
    if (key == "rate") parsed.rate = parse_rate(value);
    if (key == "alpha") parsed.alpha = parse_alpha(value);
    if (key == "round") parsed.rounds = place_among("rounding", value, std::array<std::string_view, 1>{"f32"}) == 0;
  }
  if (options.contains("yuv") && !(parsed.raw && parsed.raw->is_yuv())) {
    throw UsageError("--yuv is for a --raw dump in nv12, i420, yuyv or p010");
  }
  return parsed;
}

}  // namespace tt
