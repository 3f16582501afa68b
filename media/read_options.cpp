#include "media/read_options.hpp"

#include <algorithm>
#include <regex>

#include "core/error.hpp"
#include "core/param.hpp"
#include "core/pixels/colour_space.hpp"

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

constexpr std::array<std::string_view, 4> complex_names{"magnitude", "phase", "real", "imaginary"};

void parse_raw(const std::string& text, ReadOptions& options) {
  static const std::regex bayer("([0-9x]{3,20}):(?:rggb|bggr|grbg|gbrg)(8|10|12|14|16|10p|12p)(:[0-9:]{0,60})?");
  std::smatch fields;
  if (!std::regex_match(text, fields, bayer)) {
    options.raw = RawLayout::parse(text);
    return;
  }
  const Size size = parse_size(fields.str(1));
  const Mosaic mosaic{size.width, std::stoi(fields.str(2)), fields.str(2).ends_with('p')};
  const int group = mosaic.bits == 10 ? 4 : 2;
  const int row = mosaic.packed ? divide_up(size.width, group) * (group + 1) : size.width;
  options.raw = RawLayout::parse(
      fmt::format("{}x{}:gray{}{}", row, size.height, mosaic.packed || mosaic.bits == 8 ? 8 : 16, fields.str(3)));
  options.mosaic = mosaic;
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
    if (key == "raw") parse_raw(value, parsed);
    if (key == "complex") parsed.complex = static_cast<ComplexPart>(place_among("part", value, complex_names));
    if (key == "yuv") parsed.yuv = parse_matrix(value);
    if (key == "index") parsed.index = parse_index(value);
    if (key == "axes") parsed.axes = static_cast<Axes>(place_among("axes", value, axes_names));
    if (key == "rate") parsed.rate = parse_rate(value);
    if (key == "alpha") parsed.alpha = parse_alpha(value);
    if (key == "encoding") parsed.encoding = parse_encoding(value);
    if (key == "round") parsed.rounds = place_among("rounding", value, std::array<std::string_view, 1>{"f32"}) == 0;
  }
  if (parsed.yuv && parsed.raw && !parsed.raw->is_yuv())
    throw UsageError("--yuv is for a video, or a --raw dump in nv12, i420, yuyv or p010");
  return parsed;
}

}  // namespace tt
