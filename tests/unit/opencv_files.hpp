// OpenCV as an independent reader and writer of files.
#pragma once

#include <opencv2/imgcodecs.hpp>
#include <string>

#include "tests/unit/opencv.hpp"

namespace tt::test {

/// Converts an image that OpenCV has read to the form that `to_mat` returns. OpenCV widens grey with alpha to four
/// channels, so `channels` gives the wanted count.
inline cv::Mat in_our_order(const cv::Mat& read, int channels) {
  std::vector<cv::Mat> in;
  cv::split(read, in);
  if (in.size() >= 3) std::swap(in[0], in[2]);
  if (channels == 2) in[1] = in.back();
  in.resize(channels);
  cv::Mat image;
  cv::merge(in, image);
  const double full = read.depth() == CV_8U ? 255 : 65535;
  image.convertTo(image, CV_64F, read.depth() == CV_32F ? 1 : 1 / full);
  return image;
}

inline cv::Mat read_by_opencv(const std::string& bytes, int channels, int flags = cv::IMREAD_UNCHANGED) {
  return in_our_order(cv::imdecode(std::vector<uchar>(bytes.begin(), bytes.end()), flags), channels);
}

inline std::string written_by_opencv(const std::string& extension, const cv::Mat& image,
                                     const std::vector<int>& options = {}) {
  std::vector<uchar> bytes;
  cv::imencode(extension, image, bytes, options);
  return {bytes.begin(), bytes.end()};
}

inline cv::Mat random_mat(int width, int height, int type) {
  cv::Mat image(height, width, type);
  cv::randu(image, 0, image.depth() == CV_32F ? 4 : 1 << 8 * image.elemSize1());
  return image;
}

}  // namespace tt::test
