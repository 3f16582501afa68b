#include "media/sources/pattern.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "core/error.hpp"
#include "core/pixels/texel.hpp"

namespace tt {
namespace {

struct Spot {
  int x;
  int y;
  int width;
  int height;
};

Rgba black(Spot /*at*/) { return splat(0); }

Rgba chequer(Spot at) { return splat((at.x / 32 + at.y / 32) % 2 == 0 ? 1 : 0); }

Rgba impulse(Spot at) { return splat(at.x == at.width / 2 && at.y == at.height / 2 ? 1 : 0); }

/// Bands of grey, red, green and blue, from the top.
Rgba ramp(Spot at) {
  constexpr std::array<Rgba, 4> bands{{{1, 1, 1, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}}};
  return bands.at(4 * at.y / at.height) * (static_cast<float>(at.x) / static_cast<float>(std::max(at.width - 1, 1)));
}

/// The frequency grows from the centre, and is half a cycle a pixel at the ends of the longer axis.
Rgba zone_plate(Spot at) {
  const int dx = at.x - at.width / 2;
  const int dy = at.y - at.height / 2;
  const double phase = std::numbers::pi * (dx * dx + dy * dy) / std::max(at.width, at.height);
  return splat(static_cast<float>(0.5 + 0.5 * std::cos(phase)));
}

/// SplitMix64 of the position, so that a pixel does not depend on the picture's size.
Rgba noise(Spot at) {
  std::uint64_t bits = ((static_cast<std::uint64_t>(at.y) << 32) + at.x + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return decode(bits_as<Texel<unsigned char, 4>>(bits ^ bits >> 31), Lanes::rgb);
}

struct Pattern {
  std::string_view name;
  Rgba (*pixel)(Spot);
};

constexpr std::array<Pattern, 6> patterns{{{"chequer", chequer},
                                           {"ramp", ramp},
                                           {"impulse", impulse},
                                           {"zone-plate", zone_plate},
                                           {"noise", noise},
                                           {"black", black}}};

}  // namespace

std::vector<std::string> pattern_names() {
  std::vector<std::string> names(patterns.size());
  std::ranges::transform(patterns, names.begin(), &Pattern::name);
  return names;
}

Frame make_pattern(std::string_view name, int width, int height) {
  const auto* const pattern = std::ranges::find(patterns, name, &Pattern::name);
  if (pattern == patterns.end()) throw UsageError("unknown pattern '{}'; {}", name, suggest(name, pattern_names()));
  using Stored = Texel<unsigned char, 4>;
  Frame frame = Frame::allocate({width, height, {Sample::u8, 3}});
  const ImageView view = frame.view();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      view.row<Stored>(y)[x] = encode<Stored>(pattern->pixel({x, y, width, height}), Lanes::rgb);
  }
  return frame;
}

}  // namespace tt
