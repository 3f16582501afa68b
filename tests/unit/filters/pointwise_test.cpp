// The pointwise filters on the CPU, against OpenCV's arithmetic.
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/pixels/format_table.hpp"
#include "tests/support/expect.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

/// For a filter that treats every channel alike, unless it is alpha.
void expect_per_channel(const std::string& stage, const std::function<cv::Mat(const cv::Mat&)>& reference) {
  for (const ImageDesc& desc : every_kind(37, 23)) {
    SCOPED_TRACE(name_of(desc));
    const Frame frame = random_frame(desc);
    std::vector<cv::Mat> channels;
    cv::split(to_mat(frame), channels);
    for (cv::Mat& channel : std::span(channels).first(channels.size() - (desc.transparent() ? 1 : 0)))
      channel = reference(channel);
    cv::Mat expected;
    cv::merge(channels, expected);
    expect_near(run_on_cpu({stage}, frame), expected);
  }
}

/// For a filter that is an affine map of red, green and blue. Grey goes in as all three, and comes out as their luma.
void expect_mix(const std::string& stage, const cv::Matx34d& matrix) {
  for (const ImageDesc& desc : every_kind(37, 23)) {
    SCOPED_TRACE(name_of(desc));
    const Frame frame = random_frame(desc);
    std::vector<cv::Mat> channels;
    cv::split(to_mat(frame), channels);
    const int colours = std::min(desc.format.channels - (desc.transparent() ? 1 : 0), 3);
    std::vector rgb(3, channels[0]);
    if (colours > 1) rgb = {channels[0], channels[1], colours == 3 ? channels[2] : cv::Mat(channels[0] * 0)};
    cv::Mat mixed;
    cv::merge(rgb, mixed);
    cv::transform(mixed, mixed, matrix);
    if (colours == 1) cv::transform(mixed, mixed, cv::Matx13d(0.2126, 0.7152, 0.0722));
    for (int i = 0; i < colours; ++i) channels[i] = channel_of(mixed, i);
    cv::merge(channels, mixed);
    expect_near(run_on_cpu({stage}, frame), mixed);
  }
}

cv::Matx34d without_offset(const cv::Matx33d& matrix) { return matrix * cv::Matx34d::eye(); }

TEST(Pointwise, Exposure) {
  expect_per_channel("exposure:stops=1.5", [](const cv::Mat& v) { return v * std::pow(2, 1.5); });
}

TEST(Pointwise, Invert) {
  expect_per_channel("invert", [](const cv::Mat& v) { return 1 - v; });
}

TEST(Pointwise, Contrast) {
  expect_per_channel("contrast:amount=1.7,pivot=0.3", [](const cv::Mat& v) { return (v - 0.3) * 1.7 + 0.3; });
}

TEST(Pointwise, Threshold) {
  expect_per_channel("threshold:level=0.35", [](const cv::Mat& v) {
    cv::Mat result;
    cv::threshold(v, result, 0.35, 1, cv::THRESH_BINARY);
    return result;
  });
}

TEST(Pointwise, ThresholdAtALevelOfTheImageIsStrict) {
  const Frame ramp =
      make_frame({256, 1, {Sample::u8, 1}}, [](int x, int) { return splat(static_cast<float>(x) / 255); });
  for (int level = 0; level < 256; ++level) {
    EXPECT_EQ(cv::countNonZero(to_mat(run_on_cpu({fmt::format("threshold:level={}", level / 255.0)}, ramp))),
              255 - level);
  }
}

TEST(Pointwise, Levels) {
  expect_per_channel("levels:black=0.25,white=0.75,gamma=0.8,out_black=0.1,out_white=0.9", [](const cv::Mat& v) {
    cv::Mat above;
    cv::Mat below;
    cv::pow(cv::max((v - 0.25) * 2, 0.0), 1.25, above);
    cv::pow(cv::max((0.25 - v) * 2, 0.0), 1.25, below);
    return cv::Mat(0.1 + (above - below) * 0.8);
  });
}

TEST(Pointwise, Vignette) {
  cv::Mat1d gain(23, 37);
  gain.forEach([](double& value, const int* at) {
    const double t = std::clamp((std::hypot(at[1] - 18, at[0] - 11) / std::hypot(18.5, 11.5) - 0.3) / 0.5, 0.0, 1.0);
    value = 1 - 0.8 * t * t * (3 - 2 * t);
  });
  expect_per_channel("vignette:amount=0.8,radius=0.3,softness=0.5", [&](const cv::Mat& v) { return v.mul(gain); });
}

TEST(Pointwise, ColorMatrix) {
  expect_mix("color-matrix:matrix=0.5 0.3 0.1 0.05; 0.2 0.7 0 0; 0 -0.2 0.9 0.1",
             {0.5, 0.3, 0.1, 0.05, 0.2, 0.7, 0, 0, 0, -0.2, 0.9, 0.1});
  expect_mix("color-matrix:matrix=0 1 0; 0 0 1; 1 0 0", without_offset({0, 1, 0, 0, 0, 1, 1, 0, 0}));
}

TEST(Pointwise, WhiteBalance) {
  const cv::Vec3d gains(std::sqrt(2.0), 2, std::sqrt(0.5));
  expect_mix("white-balance:temperature=1,tint=-1",
             without_offset(cv::Matx33d::diag(gains / gains.dot({0.2126, 0.7152, 0.0722}))));
}

TEST(Pointwise, HueSaturation) {
  const cv::Matx33d to_ycbcr(0.2126, 0.7152, 0.0722, -0.114572, -0.385428, 0.5, 0.5, -0.454153, -0.045847);
  const double c = 1.4 * std::cos(std::numbers::pi / 3);
  const double s = 1.4 * std::sin(std::numbers::pi / 3);
  expect_mix("hue-saturation:hue=60,saturation=1.4",
             without_offset(to_ycbcr.inv() * cv::Matx33d(1, 0, 0, 0, c, -s, 0, s, c) * to_ycbcr));
  const Frame red = make_frame({1, 1, {Sample::f32, 3}}, [](int, int) { return Rgba{1, 0, 0, 1}; });
  const Rgba turned = pixel_at(run_on_cpu({"hue-saturation:hue=120"}, red), 0, 0);
  EXPECT_GT(turned.g, std::max(turned.r, turned.b));
}

TEST(Pointwise, Grayscale) {
  for (const ImageDesc& desc : every_kind(37, 23)) {
    const Frame frame = random_frame(desc);
    cv::Mat expected = channel_of(to_mat(frame), 0);
    if (desc.lanes() == Lanes::pair) cv::transform(to_mat(frame), expected, cv::Matx12d(0.299, 0.587));
    if (desc.format.channels > 2) {
      to_mat(frame).convertTo(expected, CV_32F);
      cv::cvtColor(expected, expected, cv::COLOR_RGB2GRAY);
      expected.convertTo(expected, CV_64F);
    }
    expect_near(run_on_cpu({"grayscale:weights=rec601"}, frame), expected);
  }
  const Frame frame = random_frame({9, 9, {Sample::f32, 3}});
  cv::Mat luma;
  cv::transform(to_mat(frame), luma, cv::Matx13d(0.2126, 0.7152, 0.0722));
  expect_near(run_on_cpu({"grayscale"}, frame), luma);
}

TEST(Pointwise, Swizzle) {
  for (const ImageDesc& desc : every_kind(37, 23)) {
    const Frame frame = random_frame(desc);
    std::vector<cv::Mat> in;
    cv::split(to_mat(frame), in);
    const cv::Mat zero = in[0] * 0;
    const bool gray = desc.lanes() <= Lanes::gray_alpha;
    const cv::Mat blue = in.size() > 2 ? in[2] : zero;
    const std::map<char, cv::Mat> letters{{'r', in[0]},
                                          {'g', gray ? in[0] : in[1]},
                                          {'b', gray ? in[0] : blue},
                                          {'a', desc.transparent() || in.size() == 4 ? in.back() : cv::Mat(zero + 1)},
                                          {'0', zero},
                                          {'1', zero + 1}};
    for (const std::string order : {"bgra", "argb", "gbr", "a", "ga", "br", "r1", "r0b1"}) {
      SCOPED_TRACE(name_of(desc) + " " + order);
      std::vector<cv::Mat> out;
      for (const char letter : order) out.push_back(letters.at(letter));
      cv::Mat expected;
      cv::merge(out, expected);
      expect_near(run_on_cpu({"swizzle:order=" + order}, frame), expected);
    }
  }
}

TEST(Pointwise, MultiplyByOneChannelOfWeights) {
  const Frame weights = random_frame({37, 23, {Sample::f32, 1}}, 5);
  for (const ImageDesc& desc : every_kind(37, 23)) {
    const Frame frame = random_frame(desc);
    const int last = desc.format.channels - 1;
    cv::Mat expected = to_mat(frame).mul(repeated(to_mat(weights), last + 1));
    if (desc.transparent()) cv::insertChannel(channel_of(to_mat(frame), last), expected, last);
    expect_near(run_on_cpu({"multiply:with=w"}, frame, {{"w", weights}}), expected);
  }
}

TEST(Pointwise, MultiplyByItself) {
  expect_per_channel("multiply:with=source", [](const cv::Mat& v) { return v.mul(v); });
}

/// The same for a function of one value.
void expect_curve(const std::string& stage, const std::function<double(double)>& curve) {
  expect_per_channel(stage, [&](const cv::Mat& v) {
    cv::Mat1d result = v.clone();
    for (double& value : result) value = curve(value);
    return result;
  });
}

TEST(Pointwise, SrgbCurvesAndTheirTag) {
  expect_curve("srgb-decode", [](double v) { return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4); });
  expect_curve("srgb-encode",
               [](double v) { return v <= 0.0031308 ? v * 12.92 : 1.055 * std::pow(v, 1 / 2.4) - 0.055; });
  EXPECT_TRUE(run_on_cpu({"srgb-decode", "gaussian"}, random_frame({4, 4})).desc.colour.linear());
  EXPECT_FALSE(run_on_cpu({"srgb-decode", "srgb-encode"}, random_frame({4, 4})).desc.colour.linear());
}

TEST(Pointwise, Tonemap) {
  expect_curve("tonemap:curve=reinhard,stops=3", [](double v) { return 8 * v / (1 + 8 * v); });
  expect_curve("tonemap", [](double v) { return (2.51 * v * v + 0.03 * v) / (2.43 * v * v + 0.59 * v + 0.14); });
}

TEST(Pointwise, BlendAndDifference) {
  using Mode = std::pair<const char*, double (*)(double, double)>;
  const std::array<Mode, 8> modes{
      {{"normal", [](double, double b) { return b; }},
       {"add", [](double a, double b) { return a + b; }},
       {"subtract", [](double a, double b) { return a - b; }},
       {"multiply", [](double a, double b) { return a * b; }},
       {"screen", [](double a, double b) { return 1 - (1 - a) * (1 - b); }},
       {"overlay", [](double a, double b) { return a < 0.5 ? 2 * a * b : 2 * (a + b - a * b) - 1; }},
       {"darken", [](double a, double b) { return std::min(a, b); }},
       {"lighten", [](double a, double b) { return std::max(a, b); }}}};
  const Frame frame = random_frame({9, 9, {Sample::f32, 4}});
  const Frame mask = random_frame({9, 9, {Sample::u8, 1}}, 3);
  for (const int channels : {1, 4}) {
    const Frame other = random_frame(frame.desc.with_channels(channels), 2);
    const cv::Mat upper = channels == 1 ? repeated(to_mat(other), 4) : to_mat(other);
    expect_near(run_on_cpu({"difference:with=b,gain=2"}, frame, {{"b", other}}), 2 * cv::abs(to_mat(frame) - upper));
    for (const auto& [name, combine] : modes) {
      cv::Mat1d combined = to_mat(frame).reshape(1);
      std::ranges::transform(std::span(combined[0], combined.total()), std::span(upper.ptr<double>(), combined.total()),
                             combined[0], combine);
      const cv::Mat change = 0.7 * (cv::Mat(combined).reshape(4) - to_mat(frame));
      const std::string stage = fmt::format("blend:with=b,amount=0.7,mode={}", name);
      expect_near(run_on_cpu({stage}, frame, {{"b", other}}), to_mat(frame) + change);
      expect_near(run_on_cpu({stage + ",mask=m"}, frame, {{"b", other}, {"m", mask}}),
                  to_mat(frame) + change.mul(repeated(to_mat(mask), 4)));
    }
  }
}

TEST(Pointwise, WorksOnTheColourOfPremultipliedPixels) {
  const Frame frame =
      make_frame({1, 1, {Sample::f32, 4}, Alpha::premultiplied}, [](int, int) { return Rgba{0.125F, 0, 0.5F, 0.5F}; });
  const Frame result = run_on_cpu({"invert"}, frame);
  EXPECT_EQ(result.desc.alpha, Alpha::premultiplied);
  expect_near(result, cv::Mat(1, 1, CV_64FC4, {0.375, 0.5, 0, 0.5}));
}

TEST(Pointwise, NothingClipsBetweenStages) {
  const Frame frame = random_frame({37, 23});
  EXPECT_EQ(max_difference(run_on_cpu({"exposure:stops=10", "gaussian:sigma=0", "exposure:stops=-10"}, frame), frame),
            0);
}

}  // namespace
}  // namespace tt::test
