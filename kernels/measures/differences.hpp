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
    if (vectors && is_known(own, other)) {
      sum.endpoint_errors += largest < INFINITY ? sqrt(squares) : largest;
      ++sum.known_vectors;
    }
  }

  struct Run {
    float largest = 0;
    float rounding = 0;  ///< What the exact largest gap has beyond `largest`.
    unsigned worst = no_index;
    float squares = 0;
    float endpoint_errors = 0;
  };

  /// Pixels must come in the order of their indices.
  TT_HD bool add_to_run(Sum& sum, Run& run, Rgba own, Rgba other, unsigned index) const {
    const auto compared = [&](int lane) { return (lanes >> lane & 1) != 0; };
    const auto gap_in = [&](int lane) { return compared(lane) ? lane_of(own, lane) - lane_of(other, lane) : 0; };
    const Rgba gaps{gap_in(0), gap_in(1), gap_in(2), gap_in(3)};
    if (!is_moderate(gaps)) return false;
    TT_UNROLL
    for (int i = 0; i < 4; ++i) {
      if (!compared(i)) continue;
      ++sum.finite_samples;
      // Knuth's two-sum gives the subtraction's rounding error exactly.
      const float gap = lane_of(gaps, i);
      const float subtracted = lane_of(own, i) - gap;
      const float error = (lane_of(own, i) - (gap + subtracted)) + (subtracted - lane_of(other, i));
      const float rounding = gap < 0 ? -error : error;
      if (fabsf(gap) > run.largest || (fabsf(gap) == run.largest && rounding > run.rounding))
        run.largest = fabsf(gap), run.rounding = rounding, run.worst = index;
    }
    const float squares = dot(gaps, gaps);
    run.squares += squares;
    sum.differing += squares > 0 ? 1 : 0;
    if (vectors && is_known(own, other)) {
      run.endpoint_errors += sqrtf(squares);
      ++sum.known_vectors;
    }
    return true;
  }

  TT_HD static void end_run(Sum& sum, const Run& run) {
    sum.note_gap(static_cast<double>(run.largest) + run.rounding, run.worst);
    sum.squares += run.squares;
    sum.endpoint_errors += run.endpoint_errors;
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
  /// Whether neither vector has the unknown-flow marker. NaN or infinity in a result is not that marker, and counts as
  /// an error.
  TT_HD static bool is_known(Rgba own, Rgba other) {
    const bool marked = is_finite(own.r) && is_finite(own.g) && fast_max(fabsf(own.r), fabsf(own.g)) >= unknown_flow;
    return !marked && fabsf(other.r) < unknown_flow && fabsf(other.g) < unknown_flow;
  }
};

}  // namespace tt
