// Adobe's .cube, and Resolve's form of it, in which a 1D table may come before a 3D one.
#include <algorithm>
#include <array>
#include <cctype>
#include <span>

#include "core/error.hpp"
#include "core/param.hpp"
#include "core/pixels/lut_layout.hpp"
#include "core/pixels/rgba.hpp"
#include "media/codecs/codecs.hpp"

namespace tt {
namespace {

using Words = std::vector<std::string>;
using Domain = std::array<Rgba, 2>;

constexpr int max_size_1d = 65536;
constexpr int max_size_3d = 256;

/// The line's last `count` words, which are all that it has after `skipped` more.
Rgba numbers(const Words& words, std::size_t skipped, std::size_t count) {
  if (words.size() != skipped + count) throw Error("{} numbers are expected, not {}", count, words.size() - skipped);
  const auto at = [&](std::size_t i) {
    const auto value = i < count ? static_cast<float>(parse_number("each value", words[skipped + i])) : 0;
    if (!std::isfinite(value)) throw Error("{} is too large for a float", words[skipped + i]);
    return value;
  };
  return {at(0), at(1), at(2), 1};
}

int table_size(const Words& words, int most) {
  const float size = numbers(words, 1, 1).r;
  if (size < 2 || size > static_cast<float>(most) || size != std::floor(size))
    throw Error("{} must be from 2 to {}", words[0], most);
  return static_cast<int>(size);
}

struct Cube {
  int size_1d = 0;
  int size_3d = 0;
  Domain domain_1d{splat(0), splat(1)};
  Domain domain_3d = domain_1d;
  bool takes_video_range = false;
  bool gives_video_range = false;
  std::vector<Rgba> entries = std::vector<Rgba>(LutLayout::header_size);

  void read(const Words& words) {
    const std::string& key = words[0];
    if (key == "LUT_1D_SIZE") {
      size_1d = table_size(words, max_size_1d);
    } else if (key == "LUT_3D_SIZE") {
      size_3d = table_size(words, max_size_3d);
    } else if (key == "DOMAIN_MIN" || key == "DOMAIN_MAX") {
      const std::size_t end = key == "DOMAIN_MIN" ? 0 : 1;
      domain_1d.at(end) = domain_3d.at(end) = numbers(words, 1, 3);
    } else if (key == "LUT_1D_INPUT_RANGE" || key == "LUT_3D_INPUT_RANGE") {
      const Rgba range = numbers(words, 1, 2);
      Domain& domain = key[4] == '1' ? domain_1d : domain_3d;
      domain[0] = splat(range.r);
      domain[1] = splat(range.g);
    } else if (key == "LUT_IN_VIDEO_RANGE" || key == "LUT_OUT_VIDEO_RANGE") {
      (key[4] == 'I' ? takes_video_range : gives_video_range) = true;
    } else if (std::isalpha(static_cast<unsigned char>(key[0])) == 0) {
      entries.push_back(numbers(words, 0, 3));
    } else if (key != "TITLE") {
      throw Error("'{}' is neither a number nor a keyword that is known", key.substr(0, 40));
    }
  }

  void finish() {
    if (size_1d == 0 && size_3d == 0) throw Error("it has no LUT_1D_SIZE or LUT_3D_SIZE");
    const int expected = size_1d + size_3d * size_3d * size_3d;
    const auto found = std::ssize(entries) - LutLayout::header_size;
    if (found != expected) throw Error("its size calls for {} entries, and it has {}", expected, found);
    for (const auto& [low, high] : {domain_1d, domain_3d}) {
      if (low.r >= high.r || low.g >= high.g || low.b >= high.b)
        throw Error("its domain's minimum is not below its maximum");
    }
    make_full_range();
    entries[LutLayout::sizes] = {static_cast<float>(size_1d), static_cast<float>(size_3d), 0, 1};
    std::ranges::copy(domain_1d, &entries[LutLayout::domain_1d]);
    std::ranges::copy(domain_3d, &entries[LutLayout::domain_3d]);
    choose_packing();
  }

  /// Resolve marks a table whose input or output has black at 64 and white at 940 of 1023.
  void make_full_range() {
    const auto widen = [](std::span<Rgba> colours) {
      for (Rgba& c : colours) c = (c * 1023 - 64) * (1.0F / 876);
    };
    if (takes_video_range) widen(size_1d > 0 ? domain_1d : domain_3d);
    if (gives_video_range) widen(std::span(entries).subspan(LutLayout::header_size + (size_3d > 0 ? size_1d : 0)));
  }

  std::span<const Rgba> table_3d() const { return std::span(entries).subspan(LutLayout::header_size + size_1d); }

  void choose_packing() {
    float least = INFINITY;
    float most = -INFINITY;
    for (const Rgba& c : table_3d()) {
      least = std::min({least, c.r, c.g, c.b});
      most = std::max({most, c.r, c.g, c.b});
    }
    if (most > least && most - least <= LutLayout::widest_packed_span)
      entries[LutLayout::packing] = {least, (most - least) / LutLayout::most_steps};
  }

  std::vector<float> laid_out() const {
    const Rgba packing = entries[LutLayout::packing];
    const auto steps = [&](double value) {
      return std::min<unsigned>(std::lround((value - packing.r) / packing.g), LutLayout::most_steps);
    };
    const std::size_t exact = entries.size() - (packing.g > 0 ? table_3d().size() : 0);
    std::vector<float> values;
    for (const Rgba& c : std::span(entries).first(exact)) values.insert(values.end(), {c.r, c.g, c.b, 0});
    for (const Rgba& c : std::span(entries).subspan(exact)) {
      const Rgba words = LutLayout::pack(steps(c.r), steps(c.g), steps(c.b));
      values.insert(values.end(), {words.r, words.g});
    }
    return values;
  }
};

}  // namespace

bool looks_like_cube(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 1 << 16);
  return start.find("LUT_1D_SIZE") != std::string_view::npos || start.find("LUT_3D_SIZE") != std::string_view::npos;
}

Frame decode_cube(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  if (text.find('\0') != std::string_view::npos) throw Error("it is not UTF-8 text; save it as that");
  Cube cube;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    try {
      if (const Words words = split(line.substr(0, line.find('#')), " \t"); !words.empty()) cube.read(words);
    } catch (const Error& error) {
      throw Error("line {}: {}", number, error.what());
    }
  }
  cube.finish();

  std::vector<float> values = cube.laid_out();
  const int height = divide_up(static_cast<int>(values.size() / 2), LutLayout::width);
  Frame frame = Frame::allocate({LutLayout::width, height, LutLayout::format});
  values.resize(2 * frame.desc.pixels());
  std::ranges::copy(values, frame.view().row<float>(0));
  return frame;
}

}  // namespace tt
