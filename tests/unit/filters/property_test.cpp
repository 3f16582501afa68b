// What holds for whole families of filters, on seeded random pictures.
#include <gtest/gtest.h>

#include "core/pixels/format_table.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/frames.hpp"

namespace tt::test {
namespace {

struct Local {
  const char* stage;
  int reach;
};

/// Symmetric filters that leave a constant as it is.
const std::vector<Local> local_filters{
    {"gaussian:sigma=2", 6}, {"gaussian:sigma=9", 54},    {"box:radius=5", 5}, {"median:radius=2", 2},
    {"dilate:radius=4", 4},  {"erode:radius=4", 4},       {"open", 4},         {"close", 4},
    {"bilateral", 3},        {"nlm:patch=1,search=3", 4}, {"unsharp", 5},      {"convolve", 1}};

TEST(Properties, AConstantStaysConstantFarOutside0To1Too) {
  for (const float value : {0.3F, -4e4F, 1e12F}) {
    const Frame frame = make_frame({37, 29, {Sample::f32, 4}}, [&](int, int) { return splat(value); });
    std::vector<std::string> stages{"resize:scale=1.7,method=lanczos", "rotate:angle=30", "undistort:k1=0.3",
                                    "remap:map_x=x,map_y=y", "equalize"};
    for (const Local& filter : local_filters) stages.emplace_back(filter.stage);
    for (const std::string& stage : stages) {
      const Frame result = run_on_cpu({stage}, frame, example_inputs(frame.desc));
      EXPECT_LE(max_difference(result, make_frame(result.desc, [&](int, int) { return splat(value); })),
                std::abs(value) * 1e-5)
          << stage;
    }
  }
}

TEST(Properties, FlipsCommuteWithSymmetricFilters) {
  const Frame frame = random_frame({61, 47, {Sample::f32, 4}, Alpha::straight});
  for (const Local& filter : local_filters) {
    const float tolerance = filter.reach > 50 ? one_level : 1e-5F;  // A reduced grid starts at the first pixel.
    EXPECT_LE(max_difference(run_on_cpu({filter.stage, "flip:axis=both"}, frame),
                             run_on_cpu({"flip:axis=both", filter.stage}, frame)),
              tolerance)
        << filter.stage;
  }
}

TEST(Properties, AWildValueCorruptsOnlyTheWindowsThatHoldIt) {
  const Frame clean = random_frame({150, 31, {Sample::f32, 3}});
  for (const float wild : {NAN, INFINITY, -1e30F}) {
    const Frame dirty =
        make_frame(clean.desc, [&](int x, int y) { return x == 70 && y == 15 ? splat(wild) : pixel_at(clean, x, y); });
    for (const Local& filter : local_filters) {
      const Frame expected = run_on_cpu({filter.stage}, clean);
      const Frame result = run_on_cpu({filter.stage}, dirty);
      const Frame outside = make_frame(clean.desc, [&](int x, int y) {
        return pixel_at(std::max(std::abs(x - 70), std::abs(y - 15)) > filter.reach ? result : expected, x, y);
      });
      EXPECT_EQ(max_difference(outside, expected), 0) << filter.stage << " with " << wild;
    }
  }
}

TEST(Properties, TransparentPixelsLeaveNoHalo) {
  const Frame frame = make_frame({40, 20, {Sample::f32, 4}, Alpha::straight},
                                 [](int x, int) { return x < 20 ? Rgba{0.8F, 0.8F, 0, 1} : Rgba{}; });
  for (const char* stage :
       {"box", "bilateral:sigma_color=9", "nlm:strength=9", "unsharp", "convolve:kernel=0.25 0.5 0.25",
        "resize:scale=0.7", "rotate:angle=10", "undistort:k1=1", "remap:map_x=x,map_y=y"}) {
    const Frame result = run_on_cpu({stage}, frame, example_inputs(frame.desc));
    for (int i = 0; i < result.desc.pixels(); ++i) {
      const Rgba c = pixel_at(result, i % result.desc.width, i / result.desc.width);
      ASSERT_TRUE(c.a < 1e-3 || std::abs(c.r - 0.8) < 1e-4) << stage << " gives " << c.r;
    }
  }
}

TEST(Properties, TunedEqualsShared) {
  Processor shared(make_cpu_backend());
  shared.target.tuned = false;
  for (const ImageDesc& desc : every_kind(51, 35)) {
    const Frame frame = random_frame(desc);
    const auto others = example_inputs(desc);
    for (const std::string& stage : all_examples()) {
      EXPECT_LE(max_difference(shared.process(parse_stack({stage}), inputs_of(frame, others), {Sample::f32}),
                               run_on_cpu({stage}, frame, others, {Sample::f32})),
                1e-5)
          << stage << " on " << name_of(desc);
    }
  }
}

}  // namespace
}  // namespace tt::test
