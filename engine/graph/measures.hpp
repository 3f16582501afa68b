// What can be asked about an image beside its pixels, and the figures that come back. docs/inspect.md defines them.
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
  std::string subject;  ///< The name of an input or a stage. Empty for the result.

  // These see the subject before it is rounded, inside `region`.
  bool statistics = false;
  bool histogram = false;
  bool logarithmic = false;  ///< The histogram's bins.
  std::optional<Region> region;

  // These see the whole subject as it is stored, so they are what comparing saved files would give.
  std::string other;  ///< The name of an image to compare it with.
  bool ssim = false;
  enum class Flip : std::uint8_t {
    off,
    where_it_suits,
    on
  } flip = Flip::off;  ///< It suits pictures of standard range.

  bool every_stage = false;  ///< Looks for the first image that holds NaN or infinity.

  bool any() const { return statistics || histogram || !other.empty() || every_stage; }
  bool operator==(const Measures&) const = default;
};

struct Statistics {
  /// The first four are NaN where no value is finite.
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
  long long bad_pixels = 0;  ///< Those with NaN or infinity in any channel.
  std::optional<Pixel> first_bad;
};

struct Histogram {
  Bins bins;
  std::vector<std::array<unsigned, Bins::count>> channels;
};

struct Comparison {
  long long pixels = 0;
  long long differing = 0;
  double max_abs = 0;  ///< Infinite where NaN or infinity meets another value.
  std::optional<Pixel> worst;
  double psnr = NAN;  ///< Infinite for equal images.
  double ssim = NAN;
  std::optional<double> endpoint_error;
  std::optional<double> flip;  ///< The mean of its error map.
};

struct BadImage {
  std::string name;  ///< As `Measures::subject`.
  long long pixels = 0;
  Pixel first;
};

struct Measurements {
  Measures measures;  ///< Those that were asked for.
  ImageDesc subject;
  std::optional<Statistics> statistics;  ///< None for a region that lies outside the image.
  std::optional<Histogram> histogram;
  std::optional<Comparison> comparison;
  std::string comparison_error;  ///< Why there is no comparison.
  std::optional<BadImage> first_bad_image;
};

}  // namespace tt
