// Requests for image statistics and comparisons, and their results. docs/inspect.md defines them.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kernels/measures/histogram.hpp"

namespace tt {

struct Measures {
  std::string subject;  ///< The name of the input or stage to measure. Empty for the stack's result.

  // These measure the subject inside `region`, before it is rounded to its sample type.
  bool statistics = false;
  bool histogram = false;
  bool logarithmic = false;  ///< The histogram has logarithmic bins.
  std::optional<Region> region;

  // These measure the whole subject as it is stored, so they match a comparison of saved files.
  std::string other;  ///< The name of an image to compare the subject with.
  bool ssim = false;
  /// Whether to compute FLIP. `where_it_suits` does so only for SDR images, up to a size limit.
  enum class Flip : std::uint8_t { off, where_it_suits, on } flip = Flip::off;

  bool every_stage = false;  ///< Searches all stages for the first image that holds NaN or infinity.

  bool any() const { return statistics || histogram || !other.empty() || every_stage; }
  bool operator==(const Measures&) const = default;
};

struct Statistics {
  /// One channel's statistics. `least`, `most`, `mean` and `deviation` are NaN if no value is finite.
  struct Channel {
    double least = NAN;
    double most = NAN;
    double mean = NAN;
    double deviation = NAN;
    long long nans = 0;
    long long infinities = 0;
  };
  Region region;
  std::vector<Channel> channels;
  long long bad_pixels = 0;  ///< The number of pixels with NaN or infinity in any channel.
  std::optional<Pixel> first_bad;
};

struct Histogram {
  Bins bins;
  std::vector<std::array<unsigned, Bins::count>> channels;
};

struct Comparison {
  long long pixels = 0;
  long long differing = 0;
  /// The largest absolute difference. Infinite if NaN or infinity is compared with a different value.
  double max_abs = 0;
  std::optional<Pixel> worst;
  double psnr = NAN;  ///< Infinite for equal images.
  double ssim = NAN;
  std::optional<double> endpoint_error;
  std::optional<double> flip;  ///< The mean of the FLIP error map.
};

struct BadImage {
  std::string name;  ///< The name of an input or a stage. Empty for the stack's result.
  long long pixels = 0;
  Pixel first;
};

struct Measurements {
  Measures measures;  ///< The request that these results answer.
  ImageDesc subject;
  std::optional<Statistics> statistics;  ///< Unset if the region lies outside the image.
  std::optional<Histogram> histogram;
  std::optional<Comparison> comparison;
  std::string comparison_error;  ///< Why there is no comparison.
  std::optional<BadImage> first_bad_image;
};

}  // namespace tt
