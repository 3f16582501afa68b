// Stores a colour look-up table (LUT) as an image, so that it is loaded, uploaded and cached like any other input.
#pragma once

#include "core/pixels/format.hpp"
#include "core/pixels/rgba.hpp"

namespace tt {

/// The layout of a LUT image. Its pixels have two floats each and hold, in row-major order, a header, the 1D table, and
/// the 3D table with red changing fastest. Either table may be empty. An unpacked entry takes two pixels: red and green
/// in the first, and blue in the second.
///
/// Look-ups are scattered over the whole 3D table, so speed depends on how much of it fits in the L1 cache. If the
/// table's range is narrow enough that quantising changes no value by a millionth, each entry is packed into one pixel.
struct LutLayout {
  /// An ordinary image is unlikely to have this width and format, so one that is passed as a LUT can be detected.
  static constexpr int width = 1021;
  static constexpr Format format{Sample::f32, 2};

  static constexpr int sizes = 0;      ///< The header entry with the 1D table's length and the 3D table's side.
  static constexpr int domain_1d = 1;  ///< Two header entries: the input values at the table's first and last index.
  static constexpr int domain_3d = 3;
  /// The header entry with the offset and the quantisation step of packed values. The step is 0 if the table is not
  /// packed.
  static constexpr int packing = 5;
  static constexpr int header_size = 6;

  /// A packed entry has 20 bits per channel, in two 30-bit words. Adding `bias` makes each word a normal, finite float.
  static constexpr unsigned bias = 1U << 29;
  static constexpr unsigned most_steps = (1U << 20) - 1;
  static constexpr float widest_packed_span = 1.25F;

  TT_HD static Rgba pack(unsigned red, unsigned green, unsigned blue) {
    return {bits_as<float>((red << 10 | blue >> 10) + bias), bits_as<float>((green << 10 | (blue & 1023)) + bias)};
  }

  /// Returns a packed entry's channels, in units of the quantisation step.
  TT_HD static Rgba unpack(Rgba pixel) {
    const unsigned first = bits_as<unsigned>(pixel.r) - bias;
    const unsigned second = bits_as<unsigned>(pixel.g) - bias;
    return {static_cast<float>(first >> 10), static_cast<float>(second >> 10),
            static_cast<float>((first & 1023) << 10 | (second & 1023))};
  }
};

}  // namespace tt
