// Flow, and the temporal filters.
#include "core/pixels/format_table.hpp"
#include "media/sources/source.hpp"
#include "tests/support/expect.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

using testing::ElementsAre;

const Frame& photograph() {
  static const Frame frame = run_on_cpu({"resize:width=480,height=270"}, SourceSpec::parse("sample:").load().frame);
  return frame;
}

Frame moved(const Frame& frame, const std::string& matrix) {
  return run_on_cpu({"warp:matrix=" + matrix + "; 0 0 1"}, frame);
}

Frame field(const std::function<Rgba(float x, float y)>& at) {
  return make_frame({480, 270, {Sample::f32, 2}},
                    [&](int x, int y) { return at(static_cast<float>(x), static_cast<float>(y)); });
}

/// The stack's results for frames of one grey pixel, each given with its moment.
std::vector<float> played(const std::vector<std::string>& stages,
                          const std::vector<std::pair<FrameSerial, float>>& frames) {
  Processor processor(make_cpu_backend());
  std::vector<float> results;
  for (const auto& frame : frames) {
    processor.move_to(frame.first);
    const Frame source = make_frame({1, 1, {Sample::f32, 1}}, [&](int, int) { return splat(frame.second); });
    results.push_back(pixel_at(processor.process(parse_stack(stages), inputs_of(source), {.edited_stage = 1}), 0, 0).r);
  }
  return results;
}

TEST(Flow, FindsALargeShiftAndATurnWithZoom) {
  const Frame shift = run_on_cpu({"flow:with=b"}, photograph(), {{"b", moved(photograph(), "1 0 21.5; 0 1 -9")}});
  EXPECT_EQ(name_of(shift.desc), "480x270 rg32f");
  EXPECT_LT(endpoint_error(shift, field([](float, float) { return Rgba{21.5F, -9}; })), 0.5);
  const Frame turn =
      run_on_cpu({"flow:with=b"}, photograph(), {{"b", moved(photograph(), "1.02 -0.03 0; 0.03 1.02 -9")}});
  EXPECT_LT(endpoint_error(
                turn, field([](float x, float y) { return Rgba{0.02F * x - 0.03F * y, 0.03F * x + 0.02F * y - 9}; })),
            0.5);
  EXPECT_REFUSED(run_on_cpu({"flow:with=b"}, photograph(), {{"b", random_frame({9, 9})}}), Error, "same size");
}

TEST(Flow, LeadsFromThePreviousFrame) {
  Processor processor(make_cpu_backend());
  const Stack stack = parse_stack({"flow"});
  const Frame next = moved(photograph(), "1 0 3; 0 1 0");
  EXPECT_EQ(cv::norm(to_mat(processor.process(stack, inputs_of(photograph())))), 0);
  processor.move_to(1);
  EXPECT_EQ(max_difference(processor.process(stack, inputs_of(next)),
                           run_on_cpu({"flow:with=b"}, photograph(), {{"b", next}})),
            0);
}

TEST(Flow, StaysFiniteOnFlatAndWildPictures) {
  for (const float value : {0.5F, NAN, INFINITY, 1e30F}) {
    const Frame odd = make_frame({60, 50, {Sample::f32, 1}}, [&](int x, int) { return splat(x < 30 ? value : 0.5F); });
    EXPECT_TRUE(cv::checkRange(to_mat(run_on_cpu({"flow:with=b"}, odd, {{"b", random_frame(odd.desc)}})))) << value;
  }
}

TEST(Flow, HasMiddleburysColours) {
  const std::array<Rgba, 6> vectors{{{0, 0}, {10, 0}, {0, 10}, {-5, 0}, {20, 0}, {1e10F, 0}}};
  const Frame colours =
      run_on_cpu({"flow-colors"}, make_frame({6, 1, {Sample::f32, 2}}, [&](int x, int) { return vectors.at(x); }));
  EXPECT_EQ(name_of(colours.desc), "6x1 rgb8");
  expect_near(colours,
              cv::Mat3d({1, 6}, {{1, 1, 1}, {1, 0, 0}, {1, 0.9, 0}, {0.5, 10 / 11.0, 1}, {0.75, 0, 0}, {0, 0, 0}}));
}

TEST(Temporal, AdvancesByFrameNotByRunAndResetsOnAJump) {
  const std::vector<std::pair<FrameSerial, float>> frames{{1, 8}, {2, 4}, {2, 4}, {3, 12}, {5, 2}, {6, 4}};
  EXPECT_THAT(played({"frame-difference"}, frames), ElementsAre(0, 4, 4, 8, 0, 2));
  EXPECT_THAT(played({"temporal-average:frames=4"}, frames), ElementsAre(8, 7, 7, 8.25, 2, 2.5));
}

TEST(Temporal, EachStageRemembersItsOwnInput) {
  EXPECT_THAT(played({"exposure:stops=1", "frame-difference", "frame-difference", "exposure:stops=1"},
                     {{1, 0}, {2, 1}, {3, 4}, {4, 9}}),
              ElementsAre(0, 4, 8, 8));
}

TEST(Temporal, AnAverageForgetsANan) {
  EXPECT_THAT(played({"temporal-average"}, {{1, 1}, {2, NAN}, {3, 3}}), ElementsAre(1, testing::IsNan(), 3));
}

TEST(Temporal, AnotherSizeStartsAfresh) {
  Processor processor(make_cpu_backend());
  for (FrameSerial serial = 1; serial < 3; ++serial) {
    processor.move_to(serial);
    const Frame frame = random_frame({static_cast<int>(serial), 5});
    EXPECT_EQ(max_difference(processor.process(parse_stack({"temporal-average"}), inputs_of(frame)), frame), 0);
  }
}

}  // namespace
}  // namespace tt::test
