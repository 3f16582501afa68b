// The filters that read neighbours, on the CPU, against OpenCV.
#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "core/pixels/format_table.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

cv::Mat gaussian(const Frame& frame, double sigma, int border) {
  const int radius = static_cast<int>(std::ceil(3 * sigma));
  return weighted_by_alpha(frame, [&](const cv::Mat& image) {
    return with_border(image, radius, border, [&](cv::Mat& padded) {
      cv::Mat inside = padded(cv::Rect(radius, radius, image.cols, image.rows));  // OpenCV reads on beyond a region.
      cv::Mat blurred;
      cv::GaussianBlur(inside, blurred, {2 * radius + 1, 2 * radius + 1}, sigma);
      blurred.copyTo(inside);
    });
  });
}

TEST(Gaussian, EqualsOpenCvForEveryKindAndBorder) {
  for (const auto& [width, height] : {std::pair{1, 1}, {3, 70}, {45, 30}}) {
    for (const ImageDesc& desc : every_kind(width, height)) {
      for (const auto& [name, border] : borders) {
        SCOPED_TRACE(name_of(desc) + " " + name);
        const Frame frame = random_frame(desc);
        expect_near(run_on_cpu({fmt::format("gaussian:sigma=2.3,border={}", name)}, frame),
                    gaussian(frame, 2.3, border));
      }
    }
  }
}

TEST(Gaussian, TunedAndSharedVersionsHoldAcrossStrips) {
  const Frame frame = random_frame({300, 600, {Sample::f32, 3}});
  for (const double sigma : {0.3, 1.0, 6.9}) {
    for (const bool tuned : {true, false}) {
      Processor processor(make_cpu_backend());
      processor.target.tuned = tuned;
      expect_near(processor.process(parse_stack({fmt::format("gaussian:sigma={}", sigma)}), inputs_of(frame)),
                  gaussian(frame, sigma, cv::BORDER_REPLICATE));
    }
  }
}

TEST(Gaussian, LargeSigmaIsWithinALevelOnHardEdges) {
  for (const double sigma : {7.0, 8.0, 10.5, 12.0, 14.0, 16.1, 17.5, 19.9, 45.0, 45.5, 250.0}) {
    const int block = static_cast<int>(std::min(2.2 * sigma, 90.0));
    const Frame frame = make_frame({211, 150, {Sample::f32, 2}}, [&](int x, int y) {
      return Rgba{static_cast<float>((x / block + y / block) % 2), static_cast<float>(x % 4 == 0 || y == 0), 0, 1};
    });
    for (const auto& [name, border] : borders) {
      SCOPED_TRACE(fmt::format("{} {}", sigma, name));
      expect_near(run_on_cpu({fmt::format("gaussian:sigma={},border={}", sigma, name)}, frame),
                  gaussian(frame, sigma, border), 1.0 / 255);
    }
  }
}

TEST(Gaussian, PullsNoColourFromTransparentPixels) {
  const Frame frame = make_frame({120, 8, {Sample::u8, 4}, Alpha::straight},
                                 [](int x, int) { return x < 60 ? Rgba{1, 1, 0, 1} : Rgba{}; });
  for (const char* stage : {"gaussian:sigma=3", "gaussian:sigma=20"}) {
    const Rgba edge = pixel_at(run_on_cpu({stage}, frame), 61, 4);
    EXPECT_EQ(edge.r, 1);
    EXPECT_GT(edge.a, 0.2);
    EXPECT_LT(edge.a, 0.5);
  }
}

TEST(Gaussian, ZeroBorderFadesAnOpaqueImagesAlpha) {
  const Frame frame = make_frame({20, 20, {Sample::u8, 4}, Alpha::opaque}, [](int, int) { return splat(1); });
  const Rgba corner = pixel_at(run_on_cpu({"gaussian:border=zero"}, frame), 0, 0);
  EXPECT_EQ(corner.r, 1);
  EXPECT_LT(corner.a, 0.5);
}

TEST(Gaussian, NanCorruptsOnlyItsWindow) {
  const Frame frame =
      make_frame({41, 41, {Sample::f32, 1}}, [](int x, int y) { return splat(x == 20 && y == 20 ? NAN : 1e20F); });
  const Frame result = run_on_cpu({"gaussian:sigma=2"}, frame);
  for (int i = 0; i < 41 * 41; ++i) {
    EXPECT_EQ(std::isfinite(pixel_at(result, i % 41, i / 41).r),
              std::max(std::abs(i % 41 - 20), std::abs(i / 41 - 20)) > 6);
  }
}

TEST(Sobel, EqualsOpenCvForEveryKindAndBorder) {
  for (const auto& [width, height] : {std::pair{1, 1}, {3, 70}, {45, 30}}) {
    for (const ImageDesc& desc : every_kind(width, height)) {
      const Frame frame = random_frame(desc);
      const cv::Mat image = to_mat(frame);
      for (const auto& [name, border] : borders) {
        const cv::Mat x = with_border(image, 1, border, [](cv::Mat& padded) { cv::Sobel(padded, padded, -1, 1, 0); });
        const cv::Mat y = with_border(image, 1, border, [](cv::Mat& padded) { cv::Sobel(padded, padded, -1, 0, 1); });
        cv::Mat magnitude;
        cv::magnitude(x, y, magnitude);
        for (auto [output, expected] : {std::pair{"x", x}, {"y", y}, {"magnitude", magnitude}}) {
          SCOPED_TRACE(fmt::format("{} {} {}", name_of(desc), name, output));
          const int last = image.channels() - 1;
          if (desc.transparent()) cv::insertChannel(channel_of(image, last), expected, last);
          expect_near(run_on_cpu({fmt::format("sobel:output={},border={}", output, name)}, frame), expected);
        }
      }
    }
  }
}

}  // namespace
}  // namespace tt::test
