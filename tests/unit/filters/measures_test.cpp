// Measurements, against OpenCV and plain loops in double precision.
#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "core/pixels/format_table.hpp"
#include "engine/sweep.hpp"
#include "media/sources/source.hpp"
#include "tests/support/expect.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

using Words = std::vector<std::string>;
constexpr ImageDesc floats{40, 30, {Sample::f32, 1}};

Measurements measurements_of(const Words& stages, const std::vector<NamedFrame>& inputs, const Measures& measures) {
  Processor processor(make_cpu_backend());
  processor.measure(parse_stack(stages), inputs, {.measures = measures});
  return required(processor.measurements().poll());
}

Statistics statistics_of(const Frame& frame, const Words& stages = {}, std::optional<Region> region = {}) {
  return required(measurements_of(stages, inputs_of(frame), {.statistics = true, .region = region}).statistics);
}

Histogram histogram_of(const Frame& frame, bool logarithmic = false) {
  return required(measurements_of({}, inputs_of(frame), {.histogram = true, .logarithmic = logarithmic}).histogram);
}

Comparison compared(const Frame& a, const Frame& b) {
  return required(measurements_of({}, inputs_of(a, {{"b", b}}), {.other = "b", .ssim = true}).comparison);
}

Frame with_pixel(const Frame& frame, Pixel place, Rgba value) {
  return make_frame(frame.desc, [&](int x, int y) { return Pixel{x, y} == place ? value : pixel_at(frame, x, y); });
}

Frame constant(const ImageDesc& desc, Rgba value) {
  return make_frame(desc, [&](int, int) { return value; });
}

/// As Wang's paper has it, with five moments.
double plain_ssim(const cv::Mat& x, const cv::Mat& y) {
  const auto mean = [](const cv::Mat& image) {
    cv::Mat blurred;
    cv::GaussianBlur(image, blurred, {11, 11}, 1.5);
    return cv::Mat(blurred(cv::Rect(5, 5, image.cols - 10, image.rows - 10)));
  };
  const cv::Mat mx = mean(x);
  const cv::Mat my = mean(y);
  const cv::Mat squares = mx.mul(mx) + my.mul(my);
  const cv::Scalar c1 = cv::Scalar::all(1e-4);
  const cv::Scalar c2 = cv::Scalar::all(9e-4);
  const cv::Mat above = cv::Mat(2 * mx.mul(my) + c1).mul(2 * (mean(x.mul(y)) - mx.mul(my)) + c2);
  const cv::Mat below = cv::Mat(squares + c1).mul(mean(x.mul(x)) + mean(y.mul(y)) - squares + c2);
  return cv::sum(cv::mean(above / below))[0] / x.channels();
}

TEST(Statistics, OfARegionMatchOpenCvInEveryFormat) {
  for (const ImageDesc& desc : every_kind(101, 77)) {
    SCOPED_TRACE(name_of(desc));
    const Frame frame = random_frame(desc);
    const Statistics statistics = statistics_of(frame, {}, Region{30, 5, 200, 70});
    ASSERT_EQ(statistics.region, (Region{30, 5, 71, 70}));
    ASSERT_EQ(statistics.channels.size(), desc.format.channels);
    for (int i = 0; const Statistics::Channel& channel : statistics.channels) {
      const cv::Mat part = channel_of(to_mat(frame), i++)(cv::Rect(30, 5, 71, 70));
      cv::Scalar mean;
      cv::Scalar deviation;
      cv::meanStdDev(part, mean, deviation);
      double least = 0;
      double most = 0;
      cv::minMaxLoc(part, &least, &most);
      EXPECT_NEAR(channel.mean, mean[0], 1e-7);
      EXPECT_NEAR(channel.deviation, deviation[0], 1e-7);
      EXPECT_NEAR(channel.least, least, 1e-7);
      EXPECT_NEAR(channel.most, most, 1e-7);
    }
  }
}

TEST(Statistics, CountNanAndInfinityAndLeaveThemOut) {
  Frame frame = with_pixel(constant(floats, splat(0.25F)), {7, 20}, splat(NAN));
  frame = with_pixel(with_pixel(frame, {30, 3}, splat(-INFINITY)), {0, 0}, splat(INFINITY));
  const Statistics all = statistics_of(frame);
  EXPECT_EQ(all.bad_pixels, 3);
  EXPECT_THAT(all.channels[0], testing::FieldsAre(0.25, 0.25, 0.25, 0, 1, 2));
  EXPECT_EQ(statistics_of(frame, {}, Region{1, 1, 39, 29}).first_bad, (Pixel{30, 3}));
  EXPECT_TRUE(std::isnan(statistics_of(frame, {}, Region{7, 20, 1, 1}).channels[0].mean));
  EXPECT_FALSE(measurements_of({}, inputs_of(frame), {.statistics = true, .region = Region{50, 0, 5, 5}}).statistics);
}

TEST(Statistics, KeepASmallDeviationBesideALargeMean) {
  const Frame frame = make_frame({1000, 1000, {Sample::f32, 1}}, [](int x, int) { return splat(1e7F + 2 * (x % 2)); });
  EXPECT_NEAR(statistics_of(frame).channels[0].deviation, 1, 1e-9);
}

TEST(Statistics, SeeValuesBeforeRounding) {
  EXPECT_NEAR(statistics_of(constant({8, 8, {Sample::u8, 1}}, splat(1)), {"exposure:stops=2"}).channels[0].most, 4,
              1e-6);
}

TEST(Histogram, HasABinForEachLevelOfAByte) {
  const Frame frame = random_frame({333, 211});
  const Histogram histogram = histogram_of(frame);
  for (int channel = 0; channel < 4; ++channel) {
    std::array<unsigned, 256> expected{};
    for (int i = 0; i < 333 * 211; ++i) ++expected.at(frame.view().data[4 * i + channel]);
    EXPECT_EQ(histogram.channels.at(channel), expected);
  }
}

TEST(Histogram, OfFloatsSpansTheirFiniteValues) {
  const Frame ramp =
      make_frame({256, 2, {Sample::f32, 1}}, [](int x, int y) { return splat(y == 0 ? 4.0F * x - 20 : NAN); });
  const Histogram histogram = histogram_of(with_pixel(ramp, {0, 1}, splat(INFINITY)));
  EXPECT_THAT(histogram.bins, testing::FieldsAre(-20, 1000, false));
  EXPECT_THAT(histogram.channels[0], testing::Each(1));

  const Frame powers = make_frame({256, 1, {Sample::f32, 1}}, [](int x, int) { return splat(std::exp2(x / 20.0F)); });
  EXPECT_THAT(histogram_of(powers, true).channels[0], testing::Each(1));
  const Histogram widest = histogram_of(with_pixel(constant(floats, splat(-3e38F)), {1, 1}, splat(3e38F)));
  EXPECT_EQ(widest.channels[0].front(), 1199);
  EXPECT_EQ(widest.channels[0].back(), 1);
}

TEST(Comparison, MatchesPlainDefinitionsOnAPhotograph) {
  const Frame photograph =
      run_on_cpu({"crop:x=300,y=200,width=400,height=300"}, SourceSpec::parse("sample:").load().frame);
  for (const char* stage : {"gaussian:sigma=1", "median:radius=4", "exposure:stops=0.1", "invert"}) {
    SCOPED_TRACE(stage);
    const Frame changed = run_on_cpu({stage}, photograph);
    const Comparison comparison = compared(changed, photograph);
    const cv::Mat a = to_mat(changed);
    const cv::Mat b = to_mat(photograph);
    EXPECT_NEAR(comparison.max_abs, cv::norm(a, b, cv::NORM_INF), 1e-12);
    EXPECT_NEAR(comparison.psnr, cv::PSNR(a, b, 1), 1e-4);
    EXPECT_NEAR(comparison.ssim, plain_ssim(a, b), 1e-6);
  }
}

TEST(Comparison, SsimHoldsFarFromZero) {
  const auto noisy_step = [](unsigned seed) {
    const Frame noise = random_frame(floats, seed);
    return make_frame(floats, [&](int x, int y) { return pixel_at(noise, x, y) * 0.1F + (x < 20 ? 100.0F : 1000.0F); });
  };
  EXPECT_NEAR(compared(noisy_step(1), noisy_step(2)).ssim, plain_ssim(to_mat(noisy_step(1)), to_mat(noisy_step(2))),
              1e-4);
}

TEST(Comparison, CountsPixelsAndFindsTheWorst) {
  for (const ImageDesc& desc : every_kind(50, 70)) {
    SCOPED_TRACE(name_of(desc));
    const Frame black = constant(desc, {});
    const Comparison comparison =
        compared(with_pixel(with_pixel(black, {3, 2}, splat(0.2F)), {41, 66}, splat(1)), black);
    EXPECT_EQ(comparison.differing, 2);
    EXPECT_EQ(comparison.worst, (Pixel{41, 66}));
    EXPECT_EQ(comparison.max_abs, 1);
    EXPECT_THAT(compared(black, black),
                testing::FieldsAre(3500, 0, 0, std::nullopt, INFINITY, 1, testing::_, std::nullopt));
  }
}

TEST(Comparison, NanEqualsNanAndNothingElse) {
  const Frame plain = random_frame(floats);
  const Frame holed = with_pixel(plain, {20, 9}, splat(NAN));
  EXPECT_THAT(compared(holed, holed),
              testing::FieldsAre(1200, 0, 0, std::nullopt, INFINITY, 1, std::nullopt, std::nullopt));
  for (const Frame& other : {plain, with_pixel(plain, {20, 9}, splat(INFINITY))}) {
    for (const Comparison& comparison : {compared(holed, other), compared(other, holed)}) {
      EXPECT_THAT(comparison, testing::FieldsAre(1200, 1, INFINITY, Pixel{20, 9}, testing::IsNan(), testing::IsNan(),
                                                 std::nullopt, std::nullopt));
    }
  }
}

TEST(Comparison, GoesByValueAcrossTypesAndChannels) {
  const Frame grey = random_frame({20, 9, {Sample::u8, 1}});
  const Frame wide = make_frame({20, 9, {Sample::u16, 3}}, [&](int x, int y) { return pixel_at(grey, x, y); });
  EXPECT_EQ(compared(grey, wide).differing, 0);
  EXPECT_TRUE(std::isnan(compared(grey, wide).ssim));  // No window fits.
  const Frame straight = constant({9, 9, {Sample::f32, 4}, Alpha::straight}, {1, 1, 0, 0.5F});
  EXPECT_EQ(
      compared(straight, constant({9, 9, {Sample::f32, 4}, Alpha::premultiplied}, {0.5F, 0.5F, 0, 0.5F})).differing, 0);
  EXPECT_EQ(compared(straight, constant({9, 9, {Sample::f32, 3}}, {1, 1, 0, 1})).max_abs, 0.5);
  EXPECT_EQ(measurements_of({}, inputs_of(grey, {{"b", straight}}), {.other = "b"}).comparison_error,
            "the sizes differ: 20x9 and 9x9");
}

TEST(Comparison, OfFlowGivesTheEndpointErrorWhereTheTruthIsKnown) {
  const ImageDesc desc{30, 20, {Sample::f32, 2}};
  const Frame truth = with_pixel(constant(desc, {1, 1, 0, 1}), {4, 4}, splat(1e10F));
  EXPECT_EQ(compared(constant(desc, {4, 5, 0, 1}), truth).endpoint_error, 5);
  EXPECT_EQ(compared(truth, constant(desc, {4, 5, 0, 1})).endpoint_error, 5);
  EXPECT_EQ(compared(with_pixel(truth, {0, 0}, splat(NAN)), truth).endpoint_error, INFINITY);
}

TEST(NanSearch, NamesTheFirstStageEvenIfItIsFusedOrHealedLater) {
  const Frame source = random_frame(floats.with_sample(Sample::u8));
  const Frame weights = with_pixel(constant(floats, splat(1)), {5, 6}, splat(NAN));
  const Measures search{.every_stage = true};
  const Measurements measurements = measurements_of({"exposure", "multiply:with=w", "contrast", "median"},
                                                    inputs_of(source, {{"w", weights}}), search);
  EXPECT_THAT(required(measurements.first_bad_image), testing::FieldsAre("multiply", 1, Pixel{5, 6}));
  EXPECT_EQ(required(measurements_of({"invert"}, inputs_of(weights), search).first_bad_image).name, "source");
  EXPECT_FALSE(measurements_of(Words(Stack::max_stages, "invert"), inputs_of(source), search).first_bad_image);
  const Frame halves = constant(floats.with_sample(Sample::f16), splat(60000));
  EXPECT_EQ(required(measurements_of({"exposure:stops=1"}, inputs_of(halves), search).first_bad_image).name, "");
}

TEST(NanSearch, DoesNotHoldEveryStageAtOnce) {
  const std::vector<InputDesc> inputs{{"source", {1000, 1000, {Sample::f32, 1}}}};
  const Program plan =
      lower(make_graph(parse_stack(Words(50, "invert")), inputs, {.measures = {.every_stage = true}}), {});
  EXPECT_LT(plan.memory(), 5 * inputs[0].desc.byte_size());
}

TEST(Extras, AreStagesUnroundedAndChangeNoResult) {
  const Frame source = random_frame({64, 48});
  const Words stages{"exposure:stops=2", "gaussian", "exposure:stops=-2"};
  const std::vector<Frame> frames =
      Processor(make_cpu_backend())
          .process_all(parse_stack(stages), inputs_of(source),
                       {.extras = {"exposure", "source"},
                        .measures = {.statistics = true, .histogram = true, .other = "gaussian"},
                        .profile = true});
  ASSERT_EQ(frames.size(), 3);
  EXPECT_EQ(max_difference(frames[0], run_on_cpu(stages, source)), 0);
  expect_near(frames[1], 4 * to_mat(source));
  EXPECT_EQ(max_difference(frames[2], source), 0);
}

TEST(Profile, ListsEveryPassWhateverIsCached) {
  Processor processor(make_cpu_backend());
  LaunchTimer& timer = processor.timer();
  const Stack stack = parse_stack({"sobel", "invert", "median"});
  const auto inputs = inputs_of(random_frame({100, 100}));
  processor.measure(stack, inputs, {.edited_stage = 2});
  processor.measure(stack, inputs, {.edited_stage = 2, .profile = true});
  const Timings timings = required(timer.poll());
  using testing::FieldsAre;
  const auto timed = testing::Gt(0);
  ASSERT_THAT(timings.launches, testing::ElementsAre(FieldsAre("sobel + invert", testing::_, true, 200'000, timed),
                                                     FieldsAre("median", testing::_, true, 200'000, timed),
                                                     FieldsAre(source_copy_name, testing::_, false, 80'000, timed)));
  EXPECT_FLOAT_EQ(timings.stack_microseconds, timings.launches[0].microseconds + timings.launches[1].microseconds);
}

TEST(Sweep, MakesAGridOfTidyValues) {
  const Sweep sweep(parse_stack({"gaussian", "box"}),
                    {SweepAxis::parse("gaussian.sigma=0.1:0.4:4"), SweepAxis::parse("box.radius=3:1:9")});
  ASSERT_EQ(sweep.points.size(), 12);
  EXPECT_EQ(sweep.describe(sweep.points[7]), "gaussian.sigma=0.3, box.radius=2");
  EXPECT_EQ(sweep.applied(sweep.points[7], sweep.stack), parse_stack({"gaussian:sigma=0.3", "box:radius=2"}));
}

TEST(Sweep, RefusesWhatCannotBeVaried) {
  const auto sweep = [](const char* text) { return Sweep(parse_stack({"gaussian"}), {SweepAxis::parse(text)}); };
  EXPECT_REFUSED(sweep("gausian.sigma=1:2:3"), UsageError, "did you mean 'gaussian'");
  EXPECT_REFUSED(sweep("gaussian.sigm=1:2:3"), UsageError, "did you mean 'sigma'");
  EXPECT_REFUSED(sweep("gaussian.border=1:2:3"), UsageError, "not a number");
  EXPECT_REFUSED(sweep("gaussian.sigma=1:999:3"), UsageError, "999");
  EXPECT_REFUSED(sweep("gaussian.sigma=1:2:0"), UsageError, "steps");
  for (const char* text : {"sigma=1:2:3", "gaussian.sigma=1:2", "gaussian.sigma=1:2:0.5", "gaussian.sigma"})
    EXPECT_REFUSED(sweep(text), UsageError, "FROM:TO:STEPS");
}

TEST(Sweep, TheBestFitsTheBudget) {
  Sweep sweep(parse_stack({"gaussian"}), {SweepAxis::parse("gaussian.sigma=1:4:4")});
  sweep.points = {{{1}, {}, Comparison{.psnr = 30}, {}, 1},
                  {{2}, {}, Comparison{.psnr = 35}, {}, 3},
                  {{3}, {}, Comparison{}, {}, 0.1},
                  {{4}, {}, Comparison{.psnr = 30}, {}, 0.5}};
  EXPECT_EQ(sweep.best({}), &sweep.points[1]);
  EXPECT_EQ(sweep.best(2), &sweep.points[3]);
  EXPECT_EQ(sweep.best(0.2), nullptr);
}

}  // namespace
}  // namespace tt::test
