// Converts frames to OpenCV matrices, keeping the channel order.
#pragma once

#include <gtest/gtest.h>

#include <opencv2/core.hpp>

#include "tests/support/frames.hpp"

namespace tt::test {

/// Disables OpenCV's threads, because ThreadSanitizer cannot see how they synchronise.
inline const bool opencv_is_serial = (cv::setNumThreads(0), true);

/// Converts a frame to doubles, with integer samples normalised to 0..1.
inline cv::Mat to_mat(const Frame& frame) {
  constexpr std::array depths{CV_8U, CV_16U, CV_16F, CV_32F};
  constexpr std::array scales{1 / 255.0, 1 / 65535.0, 1.0, 1.0};
  const ImageView view = frame.view();
  const Format format = frame.desc.format;
  const int sample = static_cast<int>(format.sample);
  const cv::Mat stored(frame.desc.height, frame.desc.width, CV_MAKETYPE(depths.at(sample), format.stored_channels()),
                       view.data, view.pitch);
  cv::Mat all;
  stored.convertTo(all, CV_64F, scales.at(sample));
  std::vector<cv::Mat> channels;
  cv::split(all, channels);
  channels.resize(format.channels);
  cv::merge(channels, all);
  return all;
}

inline cv::Mat channel_of(const cv::Mat& image, int channel) {
  cv::Mat one;
  cv::extractChannel(image, one, channel);
  return one;
}

inline cv::Mat repeated(const cv::Mat& channel, int count) {
  cv::Mat all;
  cv::merge(std::vector(count, channel), all);
  return all;
}

/// Expects `result` to match `expected`, allowing for the result's own rounding. For an integer result, `expected` is
/// clamped first.
inline void expect_near(const Frame& result, cv::Mat expected, double tolerance = 1e-5) {
  constexpr std::array rounding{0.5 / 255, 0.5 / 65535, 0.0, 0.0};
  const Sample sample = result.desc.format.sample;
  ASSERT_EQ(result.desc.format.channels, expected.channels());
  ASSERT_EQ(cv::Size(result.desc.width, result.desc.height), expected.size());
  expected = expected.clone().reshape(1);
  if (!is_float(sample)) expected = cv::min(cv::max(expected, 0.0), 1.0);
  if (sample == Sample::f16) tolerance += cv::norm(expected, cv::NORM_INF) / 2048;
  const cv::Mat actual = to_mat(result).reshape(1);
  EXPECT_TRUE(cv::checkRange(actual));
  EXPECT_LE(cv::norm(actual, expected, cv::NORM_INF), tolerance + rounding.at(static_cast<int>(sample)));
}

inline constexpr std::array<std::pair<const char*, int>, 4> borders{{{"clamp", cv::BORDER_REPLICATE},
                                                                     {"mirror", cv::BORDER_REFLECT_101},
                                                                     {"wrap", cv::BORDER_WRAP},
                                                                     {"zero", cv::BORDER_CONSTANT}}};

/// Pads first, as not all of OpenCV's filters take every border. `filter` works in place on the padded image.
template <class Filter>
cv::Mat with_border(const cv::Mat& image, int radius, int border, Filter filter) {
  cv::Mat padded;
  cv::copyMakeBorder(image, padded, radius, radius, radius, radius, border);
  filter(padded);
  return padded(cv::Rect(radius, radius, image.cols, image.rows)).clone();
}

/// Applies an averaging filter to an image with straight alpha, by filtering premultiplied colour.
template <class Filter>
cv::Mat weighted_by_alpha(const Frame& frame, Filter filter) {
  const cv::Mat image = to_mat(frame);
  if (!frame.desc.transparent()) return filter(image);
  const int last = image.channels() - 1;
  cv::Mat product = image.mul(repeated(channel_of(image, last), last + 1));
  cv::insertChannel(channel_of(image, last), product, last);
  const cv::Mat filtered = filter(product);
  cv::Mat result = filtered / repeated(cv::max(channel_of(filtered, last), 1e-30), last + 1);
  cv::insertChannel(channel_of(filtered, last), result, last);
  return result;
}

}  // namespace tt::test
