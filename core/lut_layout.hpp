// A colour table as an image, so that it is loaded, uploaded and cached like any other input.
#pragma once

#include "core/format.hpp"
#include "core/rgba.hpp"

namespace tt {

/// Pixels of two floats, row after row: a header, the 1D table, and the 3D table with red changing fastest. Either
/// table may be empty. An entry takes two pixels, red and green and then blue, unless it is packed.
///
/// A picture reads all over its 3D table, so the speed depends on how much of that fits in the L1 cache. Where its
/// values span so little that none changes by a millionth, each of its entries is packed into one pixel.
struct LutLayout {
  /// No picture is likely to have this width and format, so one that is given in a table's place is noticed.
  static constexpr int width = 1021;
  static constexpr Format format{Sample::f32, 2};

  static constexpr int sizes = 0;      ///< Of the 1D table, and of a side of the 3D one.
  static constexpr int domain_1d = 1;  ///< Two entries: the inputs at a table's first and last place.
  static constexpr int domain_3d = 3;
  static constexpr int packing = 5;  ///< The value of a packed 0, and the step to the next. The step is 0 if none is.
  static constexpr int header_size = 6;

  /// A packed entry has 20 bits a channel, in two words of 30. `bias` makes each a normal, finite float.
  static constexpr unsigned bias = 1U << 29;
  static constexpr unsigned most_steps = (1U << 20) - 1;
  static constexpr float widest_packed_span = 1.25F;

  TT_HD static Rgba pack(unsigned red, unsigned green, unsigned blue) {
    return {bits_as<float>((red << 10 | blue >> 10) + bias), bits_as<float>((green << 10 | (blue & 1023)) + bias)};
  }

  /// In steps.
  TT_HD static Rgba unpack(Rgba pixel) {
    const unsigned first = bits_as<unsigned>(pixel.r) - bias;
    const unsigned second = bits_as<unsigned>(pixel.g) - bias;
    return {static_cast<float>(first >> 10), static_cast<float>(second >> 10),
            static_cast<float>((first & 1023) << 10 | (second & 1023))};
  }
};

}  // namespace tt
