#pragma once

#include <string>
#include <vector>

#include "core/pixels/rgba.hpp"
#include "interop/share/role.hpp"

namespace tt {

/// A table of boxes, points or lines in host memory, ready to be drawn.
struct Shapes {
  static constexpr int row_length = 1024;

  /// `first` points to the array's first element. A shape whose text starts with one of a mask's `classes` gets that
  /// class's colour. Throws a `UsageError` in the same cases as `rows_of`.
  Shapes(Role role, const ArrayLayout& layout, const unsigned char* first, const std::vector<std::string>& texts = {},
         const std::vector<std::string>& classes = {});

  /// Reads the shapes from the frame of a picture file that holds the table.
  static Shapes of(Role role, const Frame& table);

  const float* row(int shape) const { return coordinates.view().row<float>(0) + 1LL * shape * columns_of(role); }
  int colour(int shape) const { return labels.empty() ? plain_colour : colours.view().data[shape]; }

  Role role;
  int count = 0;
  int left_out = 0;   ///< The number of rows skipped because they contain NaN or infinity.
  Frame coordinates;  ///< One texel per shape, in rows of `row_length`.
  Frame colours;      ///< If there are labels, each shape's categorical colour index, laid out like `coordinates`.
  int plain_colour;
  std::vector<std::string> labels;  ///< Either empty or one label per shape.
};

/// Returns the colour at this index of the categorical colour map.
Rgba categorical_colour(int place);

/// Returns the categorical colour map index of the class `label`, in a mask with these class names.
int place_of_class(int label, const std::vector<std::string>& names);

/// Whether a mask's label 0 is drawn as a class. It is if it has a name that does not mean the background.
bool draws_label_zero(const std::vector<std::string>& names);

}  // namespace tt
