// The filters over a square window, on the CPU: against OpenCV, or a plain version in doubles.
#include <fmt/ranges.h>

#include <opencv2/imgproc.hpp>

#include "core/pixels/format_table.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

using Reference = std::function<cv::Mat(const Frame&, int border)>;

/// Every kind and border at a size that is no tile's, and then one that is smaller than the window.
void expect_everywhere(const std::string& stage, const Reference& reference, double tolerance = 1e-5) {
  std::vector descs = every_kind(53, 11);
  descs.push_back({2, 3, {Sample::f32, 3}});
  for (const ImageDesc& desc : descs) {
    const Frame frame = random_frame(desc);
    for (const auto& [name, border] : borders) {
      SCOPED_TRACE(fmt::format("{} on {}, {}", stage, name_of(desc), name));
      expect_near(run_on_cpu({fmt::format("{},border={}", stage, name)}, frame), reference(frame, border), tolerance);
    }
  }
}

cv::Mat morphed(const cv::Mat& image, int operation, int radius, int border) {
  const cv::Mat square = cv::Mat::ones(2 * radius + 1, 2 * radius + 1, CV_8U);
  return with_border(image, radius, border,
                     [&](cv::Mat& padded) { cv::morphologyEx(padded, padded, operation, square); });
}

/// The mean of each window, where `weight(padded, centre, other)` weighs a pixel.
template <class Weight>
Reference weighted_mean(int radius, int reach, Weight weight) {
  return [=](const Frame& frame, int border) {
    return weighted_by_alpha(frame, [&](const cv::Mat& image) {
      return with_border(image, reach, border, [&](cv::Mat& result) {
        const cv::Mat padded = result.clone();
        for (int i = 0; i < image.rows * image.cols; ++i) {
          const cv::Point centre(reach + i % image.cols, reach + i / image.cols);
          std::array<double, 4> sums{};
          double total = 0;
          for (int k = 0; k < (2 * radius + 1) * (2 * radius + 1); ++k) {
            const cv::Point other = centre + cv::Point(k % (2 * radius + 1) - radius, k / (2 * radius + 1) - radius);
            const double w = weight(padded, centre, other);
            total += w;
            for (int c = 0; c < image.channels(); ++c) sums.at(c) += w * padded.ptr<double>(other.y, other.x)[c];
          }
          for (int c = 0; c < image.channels(); ++c) result.ptr<double>(centre.y, centre.x)[c] = sums.at(c) / total;
        }
      });
    });
  };
}

double squared_distance(const cv::Mat& image, cv::Point a, cv::Point b, int radius) {
  const cv::Rect square(-radius, -radius, 2 * radius + 1, 2 * radius + 1);
  return cv::norm(image(square + a), image(square + b), cv::NORM_L2SQR);
}

TEST(Box, EqualsOpenCv) {
  for (const int radius : {0, 2, 13}) {
    expect_everywhere(fmt::format("box:radius={}", radius), [&](const Frame& frame, int border) {
      return weighted_by_alpha(frame, [&](const cv::Mat& image) {
        return with_border(image, radius, border,
                           [&](cv::Mat& padded) { cv::blur(padded, padded, {2 * radius + 1, 2 * radius + 1}); });
      });
    });
  }
}

TEST(Morphology, EqualsOpenCv) {
  for (const int radius : {1, 4}) {
    const auto expect = [&](const char* name, std::vector<int> operations) {
      expect_everywhere(
          fmt::format("{}:radius={}", name, radius),
          [&](const Frame& frame, int border) {
            cv::Mat image = to_mat(frame);
            for (const int operation : operations) image = morphed(image, operation, radius, border);
            return image;
          },
          1e-12);
    };
    expect("dilate", {cv::MORPH_DILATE});
    expect("erode", {cv::MORPH_ERODE});
    expect("open", {cv::MORPH_ERODE, cv::MORPH_DILATE});
    expect("close", {cv::MORPH_DILATE, cv::MORPH_ERODE});
  }
}

TEST(Median, EqualsASort) {
  for (const int radius : {1, 3}) {
    expect_everywhere(
        fmt::format("median:radius={}", radius),
        [&](const Frame& frame, int border) {
          return with_border(to_mat(frame), radius, border, [&](cv::Mat& result) {
            const cv::Mat padded = result.clone();
            const int side = 2 * radius + 1;
            for (int i = 0; i < frame.desc.pixels(); ++i) {
              const cv::Point corner(i % frame.desc.width, i / frame.desc.width);
              cv::Mat window = padded(cv::Rect(corner, cv::Size(side, side))).clone().reshape(1, side * side);
              cv::sort(window, window, cv::SORT_EVERY_COLUMN);
              std::copy_n(window.ptr<double>(side * side / 2), padded.channels(),
                          result.ptr<double>(corner.y + radius, corner.x + radius));
            }
          });
        },
        1e-12);
  }
}

TEST(Median, EqualsOpenCvAtTheLargestRadius) {
  const Frame frame = random_frame({110, 101, {Sample::u8, 3}});
  cv::Mat expected;
  to_mat(frame).convertTo(expected, CV_8U, 255);
  cv::medianBlur(expected, expected, 31);
  expected.convertTo(expected, CV_64F, 1 / 255.0);
  expect_near(run_on_cpu({"median:radius=15"}, frame), expected, 0);
}

TEST(Bilateral, EqualsItsDefinition) {
  expect_everywhere(
      "bilateral:radius=2,sigma_space=1.5,sigma_color=0.4",
      weighted_mean(2, 2, [](const cv::Mat& image, cv::Point a, cv::Point b) {
        return std::exp(-(a - b).ddot(a - b) / (2 * 1.5 * 1.5) - squared_distance(image, a, b, 0) / (2 * 0.4 * 0.4));
      }));
}

TEST(Nlm, EqualsItsDefinition) {
  expect_everywhere("nlm:patch=1,search=2,strength=0.3",
                    weighted_mean(2, 3, [](const cv::Mat& image, cv::Point a, cv::Point b) {
                      return std::exp(-squared_distance(image, a, b, 1) / (9 * image.channels()) / (0.3 * 0.3));
                    }));
}

TEST(Convolve, EqualsOpenCv) {
  for (const cv::Size size : {cv::Size(5, 3), cv::Size(1, 9)}) {
    cv::Mat1d kernel(size);
    cv::randu(kernel, -0.1, 0.3);
    NumberRows rows;
    for (int y = 0; y < kernel.rows; ++y) rows.emplace_back(kernel[y], kernel[y] + kernel.cols);
    expect_everywhere("convolve:kernel=" + to_text(rows), [&](const Frame& frame, int border) {
      const auto filtered = [&](const cv::Mat& image) {
        return with_border(image, 4, border, [&](cv::Mat& padded) { cv::filter2D(padded, padded, -1, kernel); });
      };
      const cv::Mat image = to_mat(frame);
      if (!frame.desc.transparent()) return filtered(image);
      const cv::Mat alpha = repeated(channel_of(image, image.channels() - 1), image.channels());
      cv::Mat result = filtered(image.mul(alpha)) + image.mul(cv::Scalar::all(cv::sum(kernel)[0]) - filtered(alpha));
      cv::insertChannel(channel_of(alpha, 0), result, image.channels() - 1);
      return result;
    });
  }
}

TEST(UnsharpAndBloom, AreTheirSumsOfGaussians) {
  const auto blurred = [](const cv::Mat& image, int border) {
    return with_border(image, 5, border, [](cv::Mat& padded) { cv::GaussianBlur(padded, padded, {11, 11}, 1.5); });
  };
  const auto with_alpha_of = [](const Frame& frame, cv::Mat result) {
    const int last = result.channels() - 1;
    if (frame.desc.transparent()) cv::insertChannel(channel_of(to_mat(frame), last), result, last);
    return result;
  };
  expect_everywhere("unsharp:sigma=1.5,amount=2", [&](const Frame& frame, int border) {
    return with_alpha_of(frame, 3 * to_mat(frame) - 2 * weighted_by_alpha(frame, [&](const cv::Mat& image) {
                                                      return blurred(image, border);
                                                    }));
  });
  expect_everywhere("bloom:threshold=0.6,sigma=1.5,amount=2", [&](const Frame& frame, int border) {
    const cv::Mat image = to_mat(frame);
    cv::Mat light = cv::Mat(cv::max(image.reshape(1) - 0.6, 0.0)).reshape(image.channels());
    if (frame.desc.transparent())
      light = light.mul(repeated(channel_of(image, image.channels() - 1), image.channels()));
    return with_alpha_of(frame, image + 2 * blurred(light, border));
  });
  const Frame frame = random_frame({20, 20});
  EXPECT_EQ(max_difference(run_on_cpu({"unsharp:threshold=1"}, frame), frame), 0);
}

TEST(Canny, EqualsOpenCvExactly) {
  for (const int channels : {1, 3}) {
    const Frame frame = run_on_cpu({"gaussian:sigma=1.5", "contrast:amount=4"},
                                   random_frame(ImageDesc{203, 151}.with_channels(channels)));
    cv::Mat bytes;
    to_mat(frame).convertTo(bytes, CV_8U, 255);
    cv::Mat expected;
    cv::Canny(bytes, expected, 40.3, 230.3, 3, true);
    ASSERT_GT(cv::countNonZero(expected), 1000);
    expected.convertTo(expected, CV_64F, 1 / 255.0);
    expect_near(run_on_cpu({fmt::format("canny:low={},high={}", 40.3 / 255, 230.3 / 255)}, frame), expected, 0);
  }
}

}  // namespace
}  // namespace tt::test
