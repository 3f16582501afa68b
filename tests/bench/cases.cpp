#include "tests/bench/cases.hpp"

#include "core/error.hpp"
#include "tests/support/frames.hpp"

namespace tt::bench {

std::vector<Case> all_cases() {
  using enum Target::Unit;
  constexpr ImageDesc floats{3840, 2160, {Sample::f32, 4}};
  return {
      {.name = "frame", .stages = {"invert"}, .target = {1.15, times_peer}, .in_place = true, .whole_frame = true},
      {.name = "invert", .stages = {"invert"}, .target = {1.25, copies}, .in_place = true},
      {"pointwise-8",
       {"exposure:stops=0.3", "white-balance:temperature=0.2,tint=0.1", "levels:black=0.05,white=0.95,gamma=0.9",
        "contrast:amount=1.1", "hue-saturation:hue=15,saturation=1.2",
        "color-matrix:matrix=0.8 0.1 0.1 0.01; 0.1 0.8 0.1 0.02; 0.1 0.1 0.8 0.03", "vignette", "invert"},
       {2.5, copies}},
      {"sobel", {"sobel"}, {2, copies}},
      {"gaussian-1", {"gaussian:sigma=1"}, {3.3, times_faster_than_peer}},
      {"gaussian-2", {"gaussian:sigma=2"}, {4, times_faster_than_peer}},
      {"gaussian-8", {"gaussian:sigma=8"}, {6, times_faster_than_peer}},
      {"gaussian-32", {"gaussian:sigma=32"}, {10, times_faster_than_peer}},
      {"gaussian-2-f32", {"gaussian:sigma=2"}, {1.5, copies}, floats},
      {"gaussian-8-f32", {"gaussian:sigma=8"}, {3, copies}, floats},
  };
}

void check_against_cpu(const Case& which, const Frame& source, const Frame& result) {
  const float difference = test::max_difference(result, test::run_on_cpu(which.stages, source));
  if (difference > test::one_level) throw Error("{} is {} levels from the CPU's result", which.name, difference * 255);
}

}  // namespace tt::bench
