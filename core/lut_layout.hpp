// A colour table as an image, so that it is loaded, uploaded and cached like any other input.
#pragma once

#include "core/format.hpp"

namespace tt {

/// Entries of rgb32f, row after row: a header, the 1D table, and the 3D table with red changing fastest. Either table
/// may be empty.
struct LutLayout {
  /// No picture is likely to have this width and format, so one that is given in a table's place is noticed.
  static constexpr int width = 1021;
  static constexpr Format format{Sample::f32, 3};

  static constexpr int sizes = 0;      ///< Of the 1D table, and of a side of the 3D one.
  static constexpr int domain_1d = 1;  ///< Two entries: the inputs at a table's first and last place.
  static constexpr int domain_3d = 3;
  static constexpr int header_size = 5;
};

}  // namespace tt
