#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Noise {
  static constexpr About about{"noise", "Denoise",
                               "Adds random noise. It depends only on the seed and the position, so it is the same in "
                               "every run, frame and batch item."};
  static constexpr bool local = true;
  enum class Type : unsigned char { gaussian, uniform, salt_pepper };
  enum class Channels : unsigned char { each, same };
  float amount = 0.05F;
  Type type = Type::gaussian;
  Channels channels = Channels::each;
  int seed = 0;

  struct Structure {
    Type type;
    Channels channels;
    Lanes lanes;
  } structure{};

  static constexpr void describe(auto& param) {
    param(&Noise::amount,
          {.key = "amount",
           .range = {0, 1e9},
           .slider = {0, 0.5},
           .help = "The standard deviation or, for salt-pepper, the share of values that are replaced."});
    param(
        &Noise::type,
        {.key = "type", .choices = "gaussian|uniform|salt-pepper", .help = "salt-pepper replaces values with 0 or 1."});
    param(&Noise::channels,
          {.key = "channels", .choices = "each|same", .help = "Whether each channel gets noise of its own."});
    param(&Noise::seed,
          {.key = "seed", .range = {0, 2147483647}, .slider = {0, 100}, .help = "Another seed gives other noise."});
  }

  bool channelwise() const { return channels == Channels::same; }
  void prepare(const ImageDesc& input) { structure = {type, input.gray() ? Channels::same : channels, input.lanes()}; }

  /// Two numbers between 0 and 1, from SplitMix64's mixing function.
  struct Draw {
    float first;
    float second;
  };

  TT_HD Draw draw(int x, int y, int lane) const {
    unsigned long long bits = (static_cast<unsigned long long>(seed) << 32) + (y * 32768U + x) * 4 + lane + 1;
    bits *= 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    bits ^= bits >> 31;
    const auto fraction = [](unsigned word) { return (static_cast<float>(word >> 9) + 0.5F) * 0x1p-23F; };
    return {fraction(static_cast<unsigned>(bits >> 32)), fraction(static_cast<unsigned>(bits))};
  }

  TT_HD float disturbed(float value, Draw random) const {
    if (structure.type == Type::salt_pepper) return random.first < amount ? floorf(2 * random.second) : value;
    if (structure.type == Type::uniform) return value + amount * 3.46410162F * (random.first - 0.5F);
    // The Box-Muller transform.
    return value + amount * sqrtf(-2 * logf(random.first)) * cosf(6.28318531F * random.second);
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba c = image(x, y);
    const auto at = [&](int lane) {
      return disturbed(lane_of(c, lane), draw(x, y, structure.channels == Channels::same ? 0 : lane));
    };
    return {at(0), at(1), at(2), structure.lanes == Lanes::four ? at(3) : c.a};
  }
};

}  // namespace tt
