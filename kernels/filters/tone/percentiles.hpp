// Two exact percentiles, interpolated as NumPy does, by radix selection. A float is mapped to a 32-bit key of the same
// order. Four rounds each count the values by the next byte of their keys, and so settle one byte of the answer.
//
// A percentile lies between two ranks, so four ranks are searched at once, one in each lane.
#pragma once

#include "kernels/filters/tone/equalize.hpp"

namespace tt {

/// The state of the radix selection, as a row of five pixels. A float holds 24 bits, so larger numbers take two pixels.
struct RankSearch {
  enum Column : unsigned char { prefix_high, prefix_low, rank_high, rank_low, fraction, columns };
  static constexpr int low_bits = 12;
  static constexpr int rounds = 4;
  static constexpr int digits = 256;

  TT_HD static float high_part(unsigned long long number) { return static_cast<float>(number >> low_bits); }
  TT_HD static float low_part(unsigned long long number) { return static_cast<float>(number & ((1 << low_bits) - 1)); }

  /// Reassembles an integer from its high and low parts, which are in two columns of a table.
  TT_HD static unsigned long long joined(const auto& table, int high, int low, int lane) {
    const auto part = [&](int column) {
      return static_cast<unsigned long long>(lane_of(table.stored(column, 0), lane));
    };
    return (part(high) << low_bits) + part(low);
  }

  /// The leading bytes of a rank's key that have been determined so far.
  TT_HD static unsigned prefix(const auto& search, int lane) {
    return static_cast<unsigned>(joined(search, prefix_high, prefix_low, lane));
  }
};

/// Computes a histogram of the next key byte, over the values whose keys start with each rank's prefix. Each band of
/// the image gives one row: the counts' high parts, and then their low parts.
struct CountDigits {
  static constexpr bool whole_image = true;
  int round = 0;
  int bands = 1;
  int channels = 1;
  Input search{};

  /// Ranks with the same prefix have the same counts, so only the first of them is counted.
  struct Prefixes {
    unsigned of_lane[4];

    TT_HD int first_like(int lane) const {
      int first = 0;
      TT_UNROLL
      for (int i = 1; i < 4; ++i) first = i <= lane && of_lane[i] != of_lane[i - 1] ? i : first;
      return first;
    }
  };

  ImageDesc output(ImageDesc /*input*/) const { return {2 * RankSearch::digits, bands, {Sample::f32, 4}}; }

  TT_HD Prefixes prefixes(const auto& image) const {
    const auto of = [&](int lane) { return round > 0 ? RankSearch::prefix(image[search], lane) : 0; };
    return {{of(0), of(1), of(2), of(3)}};
  }

  /// Calls `count(lane, digit)` for those of a pixel's values that are still candidates.
  TT_HD void tally(Rgba c, const Prefixes& wanted, const auto& count) const {
    for_each_finite(c, channels, [&](float value) {
      const unsigned start = sort_key(value) >> (24 - 8 * round);
      TT_UNROLL
      for (int lane = 0; lane < 4; ++lane) {
        if (start >> 8 == wanted.of_lane[lane] && wanted.first_like(lane) == lane) count(lane, start & 255);
      }
    });
  }

  /// Makes pixel `x` of a band's output row from the counts `count_of(lane, digit)`.
  TT_HD static Rgba counts_at(int x, const Prefixes& wanted, const auto& count_of) {
    const auto part = [&](int lane) {
      const unsigned count = count_of(wanted.first_like(lane), x % RankSearch::digits);
      return x < RankSearch::digits ? RankSearch::high_part(count) : RankSearch::low_part(count);
    };
    return {part(0), part(1), part(2), part(3)};
  }
};

/// Determines the next byte of each rank's key, from the sum of the bands' histograms.
struct ChooseDigits {
  int round = 0;
  float percentiles[2]{};
  Input search{};

  static ImageDesc output(ImageDesc input) { return input.with_size(RankSearch::columns, 1); }
  static float cost() { return 8 * RankSearch::digits; }

  TT_HD float entry(const auto& counts, int column, int lane) const {
    const auto count = [&](int digit) { return RankSearch::joined(counts, digit, RankSearch::digits + digit, lane); };
    unsigned long long rank = 0;
    float fraction = 0;
    unsigned prefix = 0;
    if (round == 0) {
      unsigned long long total = 0;
      for (int digit = 0; digit < RankSearch::digits; ++digit) total += count(digit);
      const double place =
          static_cast<double>(greater(total, 1ULL) - 1) * (lane < 2 ? percentiles[0] : percentiles[1]) / 100;
      rank = static_cast<unsigned long long>(lane % 2 == 0 ? floor(place) : ceil(place));
      fraction = static_cast<float>(place - floor(place));
    } else {
      rank = RankSearch::joined(counts[search], RankSearch::rank_high, RankSearch::rank_low, lane);
      fraction = lane_of(counts[search].stored(RankSearch::fraction, 0), lane);
      prefix = RankSearch::prefix(counts[search], lane);
    }
    int digit = 0;
    for (; digit < RankSearch::digits - 1 && rank >= count(digit); ++digit) rank -= count(digit);

    if (column == RankSearch::fraction) return fraction;
    const unsigned long long number = column < RankSearch::rank_high ? prefix << 8 | digit : rank;
    return column % 2 == 0 ? RankSearch::high_part(number) : RankSearch::low_part(number);
  }

  TT_HD Rgba operator()(const auto& counts, int column, int /*y*/) const {
    return {entry(counts, column, 0), entry(counts, column, 1), entry(counts, column, 2), entry(counts, column, 3)};
  }
};

/// Gives the two percentiles of a finished search, as one pixel of two channels.
struct InterpolateRanks {
  static ImageDesc output(ImageDesc /*input*/) { return {1, 1, {Sample::f32, 2}}; }

  TT_HD Rgba operator()(const auto& search, int /*x*/, int /*y*/) const {
    const auto between = [&](int lane) {
      const float below = from_sort_key(RankSearch::prefix(search, lane));
      const float above = from_sort_key(RankSearch::prefix(search, lane + 1));
      return below + (above - below) * lane_of(search.stored(RankSearch::fraction, 0), lane);
    };
    return {between(0), between(2), 0, 1};
  }
};

int plan_percentiles(auto& passes, int image, float low, float high) {
  const ImageDesc desc = passes.desc(image);
  const int bands = clamped(512 / passes.entries, 1, lesser(desc.height, 256));
  int search = image;  // The first round does not read it.
  for (int round = 0; round < RankSearch::rounds; ++round) {
    const CountDigits count{round, bands, colour_channels(desc.lanes())};
    const int counts = passes.add(SumBands{bands}, passes.add(count, image, &CountDigits::search, search));
    search = passes.add(ChooseDigits{round, {low, high}}, counts, &ChooseDigits::search, search);
  }
  return passes.add(InterpolateRanks{}, search);
}

}  // namespace tt
