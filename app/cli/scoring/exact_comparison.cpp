#include "app/cli/scoring/exact_comparison.hpp"

#include "core/pixels/exact.hpp"
#include "kernels/measures/differences.hpp"

namespace tt {
namespace {

/// Gives a frame's samples as `Lanes` spreads them.
class ExactLanes {
 public:
  ExactLanes(const Frame& frame, bool premultiply)
      : planes_(frame.exact ? frame.exact->as_planes() : frame.as_planes()),
        channels_(spread({2, 3, 4, 5}, frame.desc.lanes())),
        weighs_(premultiply && frame.desc.alpha == Alpha::straight) {}

  long double at(int x, int y, int lane) const {
    const float channel = lane_of(channels_, lane);
    if (channel < 2) return channel;
    const long double value = exact_sample(planes_.number, planes_.at[static_cast<int>(channel) - 2].at(x, y));
    return weighs_ && lane < 3 ? value * at(x, y, 3) : value;
  }

 private:
  Planes planes_;
  Rgba channels_;  ///< In each lane, its constant of 0 or 1, or 2 more than the number of its channel.
  bool weighs_;
};

}  // namespace

void compare_exactly(const Frame& a, const Frame& b, Comparison& comparison) {
  if (!a.exact && !b.exact) return;
  const bool premultiply = a.desc.alpha == Alpha::premultiplied || b.desc.alpha == Alpha::premultiplied;
  const ExactLanes first(a, premultiply);
  const ExactLanes second(b, premultiply);
  const unsigned lanes = compared_lanes(a.desc.lanes(), b.desc.lanes());
  comparison = {.pixels = comparison.pixels, .ssim = comparison.ssim, .endpoint_error = comparison.endpoint_error};
  long double squares = 0;
  long long samples = 0;
  for (long long index = 0; index < a.desc.pixels(); ++index) {
    const Pixel pixel{static_cast<int>(index % a.desc.width), static_cast<int>(index / a.desc.width)};
    long double largest = 0;
    for (int lane = 0; lane < 4; ++lane) {
      if ((lanes >> lane & 1) == 0) continue;
      const long double own = first.at(pixel.x, pixel.y, lane);
      const long double other = second.at(pixel.x, pixel.y, lane);
      if (std::isfinite(own) && std::isfinite(other)) {
        largest = std::max(largest, std::abs(own - other));
        squares += (own - other) * (own - other);
        ++samples;
      } else if (own != other && !(std::isnan(own) && std::isnan(other))) {
        largest = INFINITY;
      }
    }
    comparison.differing += largest > 0 ? 1 : 0;
    if (static_cast<double>(largest) > comparison.max_abs)
      std::tie(comparison.max_abs, comparison.worst) = std::pair(static_cast<double>(largest), pixel);
  }
  if (std::isfinite(comparison.max_abs))
    comparison.psnr = squares > 0 ? static_cast<double>(-10 * std::log10(squares / samples)) : INFINITY;
}

}  // namespace tt
