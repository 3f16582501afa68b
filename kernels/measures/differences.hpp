#pragma once

#include "kernels/measures/reduction.hpp"

namespace tt {

/// A bit mask of the lanes that are a channel of either image. Grey counts as one lane, and opaque alpha is excluded.
constexpr unsigned compared_lanes(Lanes a, Lanes b) {
  constexpr unsigned masks[]{0b0001, 0b1001, 0b0011, 0b0111, 0b1111, 0b1111};
  return masks[static_cast<int>(a)] | masks[static_cast<int>(b)];
}

/// Reduces two images to statistics of their difference. NaN equals NaN, and is infinitely far from any number.
struct DifferenceReduction {
  static constexpr bool reads_other = true;
  static constexpr float unknown_flow = 1e9F;  ///< Middlebury's marker for unknown optical flow.
  Region region;
  unsigned lanes = 0b1111;
  bool vectors = false;

  struct Sum {
    double largest = 0;
    double squares = 0;
    double endpoint_errors = 0;
    unsigned worst = no_index;
    unsigned finite_samples = 0;  ///< The samples that are finite in both images.
    unsigned differing = 0;
    unsigned known_vectors = 0;

    TT_HD void note_gap(double gap, unsigned index) {
      if (gap < largest || (gap == largest && index > worst)) return;
      largest = gap;
      worst = index;
    }
  };

  TT_HD static Sum start(Rgba /*first*/) { return {}; }

  TT_HD void add(Sum& sum, Rgba own, Rgba other, unsigned index) const {
    double largest = 0;
    double squares = 0;
    TT_UNROLL
    for (int i = 0; i < 4; ++i) {
      if ((lanes >> i & 1) == 0) continue;
      const float a = lane_of(own, i);
      const float b = lane_of(other, i);
      if (is_finite(a) && is_finite(b)) {
        const double gap = fabs(static_cast<double>(a) - b);
        largest = greater(largest, gap);
        squares += gap * gap;
        ++sum.finite_samples;
      } else if (a != b && !(is_nan(a) && is_nan(b))) {
        largest = INFINITY;
      }
    }
    sum.squares += squares;
    if (largest > 0) {
      ++sum.differing;
      sum.note_gap(largest, index);
    }
    if (vectors && fabsf(other.r) < unknown_flow && fabsf(other.g) < unknown_flow && !is_unknown(own)) {
      sum.endpoint_errors += largest < INFINITY ? sqrt(squares) : largest;
      ++sum.known_vectors;
    }
  }

  TT_HD static void merge(Sum& sum, const Sum& part) {
    sum.note_gap(part.largest, part.worst);
    sum.squares += part.squares;
    sum.endpoint_errors += part.endpoint_errors;
    sum.finite_samples += part.finite_samples;
    sum.differing += part.differing;
    sum.known_vectors += part.known_vectors;
  }

 private:
  /// Whether a vector has the unknown-flow marker. NaN or infinity in a result is not that marker, and counts as an
  /// error.
  TT_HD static bool is_unknown(Rgba v) {
    return is_finite(v.r) && is_finite(v.g) && fast_max(fabsf(v.r), fabsf(v.g)) >= unknown_flow;
  }
};

}  // namespace tt
