// The types with which a filter declares its parameters. A parameter's kind follows from the type of the filter's
// member that holds it.
#pragma once

#include "core/pixels/format.hpp"

namespace tt {

struct Range {
  double low = 0;
  double high = 0;
};

struct ParamSpec {
  const char* key = "";
  Range range{};   ///< The values that are accepted, for numbers.
  Range slider{};  ///< The slider's range, if it is narrower than `range`.
  bool logarithmic = false;
  bool optional = false;     ///< For an image: it may be left out.
  bool file = false;         ///< For an image: the value is the path of a file to read it from.
  const char* choices = "";  ///< For an enum: the names of its values, in order, separated by '|'.
  const char* help = "";
  /// For an image parameter of a built-in filter: the image is first converted to the colour encoding of the filter's
  /// main input.
  bool picture = false;
};

/// A null-terminated string of fixed capacity.
template <int Capacity>
struct Text {
  char letters[Capacity + 1];

  TT_HD constexpr int size() const {
    int count = 0;
    while (letters[count] != 0) ++count;
    return count;
  }
};

/// A matrix of fixed capacity. `values` is in row-major order, with no padding.
template <int Capacity>
struct Matrix {
  int rows;
  int columns;
  float values[Capacity];
};

/// The range of a filter's output values, which decides how they are stored and how they are displayed by default.
enum class ResultScale : unsigned char { unit, unbounded, labels };

/// The time and the number of the source's current frame.
struct Time {
  float seconds = 0;
  int frame = 0;
};

/// An image-valued parameter. `make_graph` fills it in.
struct Input {
  int slot = 0;  ///< The index among the filter's image parameters.
  ImageDesc desc{};

  /// False for an optional image that was left out.
  TT_HD constexpr bool given() const { return desc.width > 0; }
};

}  // namespace tt
