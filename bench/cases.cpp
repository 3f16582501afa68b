#include "bench/cases.hpp"

#include <algorithm>
#include "bench/plain_kernels.hpp"
#include "bench/timing.hpp"

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "media/codecs/codecs.hpp"
#include "media/sources/source.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/frames.hpp"

namespace tt::bench {
namespace {

/// The `lut` case's table is made in memory.
constexpr const char* table_file = "/benchmark.cube";

/// 33 entries a side, as grading programs export.
Frame grading_table() {
  constexpr int side = 33;
  std::string cube = fmt::format("LUT_3D_SIZE {}\n", side);
  for (int i = 0; i < side * side * side; ++i) {
    const auto at = [&](int step) { return (i / step % side) / (side - 1.0); };
    cube += fmt::format("{} {} {}\n", at(1) * at(1), 0.8 * at(side) + 0.2 * at(1), std::sqrt(at(side * side)));
  }
  return decode_cube(cube);
}

Case bounds_case(std::string_view example) {
  return {.name = fmt::format("bounds-{}", example),
          .target = {1.1, Target::Unit::times_peer},
          .run = run_bounds_case,
          .code = std::string(embedded(fmt::format("examples/kernels/{}.cu", example)))};
}

}  // namespace

std::vector<Case> all_cases() {
  using enum Target::Unit;
  constexpr ImageDesc floats{3840, 2160, {Sample::f32, 4}};
  constexpr ImageDesc rgb{3840, 2160, {Sample::u8, 3}};
  constexpr ImageDesc gray{3840, 2160, {Sample::u8, 1}};
  return {
      {.name = "frame", .stages = {"invert"}, .target = {1.15, times_peer}, .in_place = true, .run = run_frame_case},
      {.name = "invert", .stages = {"invert"}, .target = {1.25, copies}, .in_place = true},
      {"pointwise-8",
       {"exposure:stops=0.3", "white-balance:temperature=0.2,tint=0.1", "levels:black=0.05,white=0.95,gamma=0.9",
        "contrast:amount=1.1", "hue-saturation:hue=15,saturation=1.2",
        "color-matrix:matrix=0.8 0.1 0.1 0.01; 0.1 0.8 0.1 0.02; 0.1 0.1 0.8 0.03", "vignette", "invert"},
       {1.7, copies}},
      {"sobel", {"sobel"}, {2, copies}},
      {"gaussian-1", {"gaussian:sigma=1"}, {3.3, times_faster_than_peer}},
      {"gaussian-2", {"gaussian:sigma=2"}, {4, times_faster_than_peer}},
      {"gaussian-8", {"gaussian:sigma=8"}, {6, times_faster_than_peer}},
      {"gaussian-32", {"gaussian:sigma=32"}, {10, times_faster_than_peer}},
      {"gaussian-2-f32", {"gaussian:sigma=2"}, {1.5, copies}, floats},
      {"gaussian-8-f32", {"gaussian:sigma=8"}, {3, copies}, floats},
      {"median-1", {"median:radius=1"}, {3, times_faster_than_peer}},
      {"median-2", {"median:radius=2"}, {4, times_faster_than_peer}},
      {"median-3", {"median:radius=3"}, {8, times_faster_than_peer}},
      {"median-7", {"median:radius=7"}, {15, times_faster_than_peer}},
      {"median-2-f32", {"median:radius=2"}, {6, copies}, floats},
      {"bilateral-3", {"bilateral:radius=3,sigma_space=2,sigma_color=0.1"}, {3, times_faster_than_peer}, rgb},
      {"bilateral-7", {"bilateral:radius=7,sigma_space=4,sigma_color=0.1"}, {3, times_faster_than_peer}, rgb},
      {"box-2", {"box:radius=2"}, {2.7, copies}},
      {"box-15", {"box:radius=15"}, {6, copies}},
      {"box-100", {"box:radius=100"}, {6, copies}},
      {"dilate-2", {"dilate:radius=2"}, {2.2, copies}},
      {"dilate-15", {"dilate:radius=15"}, {6, copies}},
      {"convolve-5x5",
       {"convolve:kernel=0.01 0.05 -0.02 0.04 0.03; 0.06 0.02 0.09 -0.03 0.05; 0.04 0.08 0.2 0.07 -0.01; -0.02 0.05 "
        "0.06 0.03 0.04; 0.03 -0.01 0.02 0.05 0.02"},
       {2, times_faster_than_peer}},
      {"remap", {"remap:map_x=x,map_y=y"}, {2.5, copies}},
      {.name = "canny",
       .stages = {"canny:low=0.2,high=0.5"},
       .target = {1, times_faster_than_peer},
       .desc = gray,
       .photograph = true},
      {"nlm", {"nlm:patch=3,search=10,strength=0.3"}, {3000, microseconds}, rgb.with_size(1920, 1080)},
      {"stack",
       {"median:radius=1", "gaussian:sigma=2", "unsharp", "exposure:stops=0.2", "contrast:amount=1.1"},
       {9, copies}},
      {"exposure-gaussian", {"exposure:stops=0.3", "gaussian:sigma=2"}, {3, copies}},
      {"exposure-median", {"exposure:stops=0.3", "median:radius=1"}, {3.5, copies}},
      {"gaussian-sobel", {"gaussian:sigma=1", "sobel"}, {4.5, copies}},
      {"edge-mask", {"grayscale", "gaussian:sigma=1", "sobel", "threshold"}, {2.5, copies}},
      {"linear-blur", {"srgb-decode", "gaussian:sigma=4", "srgb-encode"}, {7, copies}},
      {"denoise-grade", {"white-balance:temperature=0.2", "bilateral", "unsharp", "contrast:amount=1.1"}, {20, copies}},
      {"gaussian-2-alpha", {"gaussian:sigma=2"}, {4.5, copies}, {3840, 2160, {}, Alpha::straight}},
      {"colormap", {"colormap"}, {2.5, copies}},
      {"lut", {fmt::format("lut:file={}", table_file)}, {4, copies}},
      {"blend", {"blend:with=other"}, {2.2, copies}},
      {"bloom", {"bloom"}, {6, copies}},
      {"flip", {"flip"}, {1.4, copies}},
      {.name = "scene-stack",
       .stages = {"bloom", "tonemap", "vignette"},
       .target = {1200, microseconds},
       .desc = {3840, 2160, {Sample::f16, 4}, Alpha::opaque, linear_srgb},
       .in_place = true,
       .run = run_frame_case},
      {.name = "flow",
       .stages = {"flow:with=moved"},
       .target = {2000, microseconds},
       .desc = rgb.with_size(1920, 1080)},
      {.name = "video",
       .stages = {"gaussian:sigma=2"},
       .target = {0.9, times_faster_than_peer},
       .desc = rgb,
       .run = run_video_case},
      {.name = "video-hlg",
       .stages = {"gaussian:sigma=2"},
       .target = {0.9, times_faster_than_peer},
       .desc = {3840, 2160, {Sample::u16, 3}, Alpha::none, colour_of(NamedEncoding::hlg)},
       .run = run_video_case},
      {.name = "histogram", .target = {1.4, times_faster_than_peer}, .in_place = true, .measures = {.histogram = true}},
      {.name = "inspect",
       .stages = {"invert"},
       .target = {500, microseconds_over_peer},
       .run = run_inspect_case,
       .measures = {.statistics = true, .histogram = true, .other = std::string(source_name)}},
      {.name = "reload", .target = {300'000, microseconds}, .run = run_reload_case},
      {.name = "reload-plain",
       .stages = {"invert"},
       .target = {300'000, microseconds},
       .run = run_reload_case,
       .code = plain_pointwise},
      {.name = "reload-cub", .target = {600'000, microseconds}, .run = run_reload_case, .code = plain_with_cub},
      {.name = "guard-pointwise",
       .stages = {"invert"},
       .target = {1.3, times_peer},
       .run = run_guard_case,
       .code = plain_pointwise},
      {.name = "guard-mean",
       .stages = {"box:radius=2,border=clamp"},
       .target = {3.5, times_peer},
       .run = run_guard_case,
       .code = plain_mean},
      bounds_case("tiled_blur"),
      bounds_case("separable_blur"),
      bounds_case("equaliser"),
      bounds_case("jump_flood"),
      {"expr", {"expr:value=abs(c * gain - 0.5) + r * g,gain=1.2"}, {1.5, copies}},
      {"curves", {"curves:points=0 0; 0.25 0.18; 0.75 0.85; 1 1"}, {1.5, copies}},
      {"normalize", {"normalize:mean=0.4 0.5 0.6 0.5,deviation=0.2 0.3 0.2 0.3"}, {1.5, copies}},
      {"normalize-f32", {"normalize:mean=0.4 0.5 0.6 0.5,deviation=0.2 0.3 0.2 0.3"}, {1.5, copies}, floats},
      {"demosaic", {"demosaic"}, {1.5, Target::Unit::copies_of_result}, gray},
      {"distance", {"distance"}, {1, times_faster_than_peer}, gray, false, true, true},
      {"components", {"components"}, {1, times_faster_than_peer}, gray, false, true, true},
      {"guided-4", {"guided:radius=4,with=guide"}, {30, copies}, rgb},
      {"guided-32", {"guided:radius=32,with=guide"}, {30, copies}, rgb},
      {.name = "panes-9", .target = {2, times_peer}, .desc = {1920, 1080}, .run = run_panes_case},
      {.name = "panes-9-f32", .target = {2, times_peer}, .desc = {1920, 1080, {Sample::f32, 3}}, .run = run_panes_case},
      {.name = "sheet-256", .target = {2, times_peer}, .desc = {1920, 1080}, .run = run_sheet_case},
      {.name = "sheet-4096", .target = {2, times_peer}, .desc = {1920, 1080}, .run = run_sheet_case},
      {.name = "overlays", .target = {3, times_peer}, .desc = {1920, 1080}, .run = run_overlays_case},
      {.name = "slider", .target = {5, microseconds}, .desc = {1920, 1080}, .run = run_slider_case},
      {.name = "show", .target = {100, microseconds}, .run = run_show_case},
  };
}

std::vector<Frame> sources_of(const Case& which) {
  std::vector<Frame> frames(rotation);
  if (which.photograph) {
    std::vector<std::string> stages{"grayscale"};
    if (which.thresholded) stages.emplace_back("threshold");
    const Frame photograph = test::run_on_cpu(stages, SourceSpec::parse("sample:").load().frame);
    const auto tiled = [&](int x, int y) {
      return test::pixel_at(photograph, x % photograph.desc.width, y % photograph.desc.height);
    };
    std::ranges::generate(frames, [&] { return test::make_frame(which.desc, tiled); });
    return frames;
  }
  // Making random frames takes longer than timing a case, and most cases have the same.
  static std::vector<std::vector<Frame>> made;
  const auto found = std::ranges::find(made, which.desc, [](const std::vector<Frame>& set) { return set[0].desc; });
  if (found != made.end()) return *found;
  for (unsigned seed = 0; Frame & frame : frames) frame = test::random_frame(which.desc, ++seed);
  return made.emplace_back(frames);
}

std::vector<NamedFrame> other_inputs_of(const Case& which, const Frame& source) {
  const Stack stack = parse_stack(which.stages);
  std::vector<NamedFrame> others = stack.mentions("y") ? test::example_inputs(which.desc) : std::vector<NamedFrame>();
  std::erase_if(others, [&](const NamedFrame& input) { return !stack.mentions(input.name); });
  if (stack.mentions("moved")) others.push_back({"moved", test::run_on_cpu({"warp:matrix=1 0 2; 0 1 -1"}, source)});
  if (stack.mentions("other")) others.push_back({"other", test::random_frame(which.desc, 100)});
  if (stack.mentions("guide")) others.push_back({"guide", test::random_frame(which.desc.with_channels(1), 100)});
  if (which.name == "lut") others.push_back({file_input(table_file), grading_table()});
  return others;
}

void check_against_cpu(const Case& which, const std::vector<NamedFrame>& inputs, const Frame& result) {
  const Frame expected = Processor(make_cpu_backend()).process(parse_stack(which.stages), inputs);
  if (expected.desc.holds_vectors()) {
    const double error = test::endpoint_error(result, expected);
    if (std::isnan(error) || error > 0.01) throw Error("{} is {} pixels from the CPU's result", which.name, error);
    return;
  }
  if (std::ranges::count(which.stages, "threshold") > 0) {
    // A value that is within rounding of the level may go either way.
    const double share = test::endpoint_error(result, expected);
    if (!(share < 1e-4)) throw Error("{} differs from the CPU's result in a share of {}", which.name, share);
    return;
  }
  const float difference = test::max_difference(result, expected);
  if (difference > test::one_level) throw Error("{} is {} levels from the CPU's result", which.name, difference * 255);
}

void check_against_cpu(const Case& which, const std::vector<NamedFrame>& inputs,
                       const std::optional<Measurements>& measurements) {
  Processor cpu(make_cpu_backend());
  cpu.measure(parse_stack(which.stages), inputs, {.measures = which.measures});
  const Measurements expected = cpu.measurements().poll().value_or(Measurements{});
  const auto essence = [](const Measurements& all) {
    const double mean = all.statistics ? all.statistics->channels[0].mean : 0;
    return std::tuple(all.histogram.value_or(Histogram{}).channels, std::lround(1e5 * mean),
                      all.comparison.value_or(Comparison{}).differing);
  };
  if (!measurements || essence(*measurements) != essence(expected))
    throw Error("{}'s figures are not the CPU's", which.name);
}

}  // namespace tt::bench
