#pragma once

#include "kernels/filters/combine/combine.hpp"

namespace tt {

struct FrameDifference {
  static constexpr About about{"frame-difference", "Motion", "The absolute difference from the previous frame."};
  static constexpr bool measures = true;
  static constexpr bool temporal = true;
  using Passes = List<>;
  float gain = 1;

  static constexpr void describe(auto& param) { param(&FrameDifference::gain, Difference::gain_spec); }

  int plan(auto& passes, int image) const {
    passes.save_state(image);
    return passes.add(Difference{.gain = gain}, image, &Difference::with, passes.previous_state(image));
  }
};

struct JoinAverage {
  static constexpr bool channelwise = true;
  static constexpr bool averages = true;
  float share = 1;
  Input average{};

  /// Updates the running average. A NaN or an infinity affects only its own frame.
  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    return each(image(x, y), image[average](x, y),
                [&](float now, float before) { return fabsf(before) < 3e38F ? before + (now - before) * share : now; });
  }
};

struct TemporalAverage {
  static constexpr About about{"temporal-average", "Motion",
                               "A running average in which older frames fade exponentially."};
  static constexpr bool temporal = true;
  static constexpr bool averages = true;
  using Passes = List<JoinAverage>;
  float frames = 8;

  static constexpr void describe(auto& param) {
    param(&TemporalAverage::frames, {.key = "frames",
                                     .range = {1, 10000},
                                     .slider = {1, 200},
                                     .logarithmic = true,
                                     .help = "The newest frame's share is one over this."});
  }

  int plan(auto& passes, int image) const {
    const int average = passes.add(JoinAverage{1 / frames}, image, &JoinAverage::average, passes.previous_state(image));
    passes.save_state(average);
    return average;
  }
};

}  // namespace tt
