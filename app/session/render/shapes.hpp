#pragma once

#include <string>
#include <vector>

#include "core/rgba.hpp"
#include "interop/share/role.hpp"

namespace tt {

/// A table of boxes, points or lines in host memory, ready to be drawn.
struct Shapes {
  static constexpr int row_length = 1024;

  /// `first` is the array's first element. A text that starts with one of a mask's `classes` gets that one's colour.
  /// Throws a `UsageError` as `rows_of` does.
  Shapes(Role role, const ArrayLayout& layout, const unsigned char* first, const std::vector<std::string>& texts = {},
         const std::vector<std::string>& classes = {});

  /// From a picture file that holds the table.
  static Shapes of(Role role, const Frame& table);

  const float* row(int shape) const { return coordinates.view().row<float>(0) + 1LL * shape * columns_of(role); }
  int colour(int shape) const { return labels.empty() ? plain_colour : colours.view().data[shape]; }

  Role role;
  int count = 0;
  int left_out = 0;   ///< Rows with NaN or infinity.
  Frame coordinates;  ///< A texel for each shape, in rows of `row_length`.
  Frame colours;      ///< The same with places in the categorical map, if there are labels.
  int plain_colour;
  std::vector<std::string> labels;  ///< None, or one for each shape.
};

/// A label's colour, by its place in the categorical map.
Rgba categorical_colour(int place);

/// The place in that map of the class that has this label, in a mask with these names.
int place_of_class(int label, const std::vector<std::string>& names);

/// Whether a mask's label 0 is a class that is drawn, and not the background: it is if it has another name.
bool draws_label_zero(const std::vector<std::string>& names);

}  // namespace tt
