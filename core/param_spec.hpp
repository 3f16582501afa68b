// How a filter describes its parameters. The type of the member that it points to gives the parameter's kind.
#pragma once

#include "core/format.hpp"

namespace tt {

struct Range {
  double low = 0;
  double high = 0;
};

struct ParamSpec {
  const char* key = "";
  Range range{};   ///< The values that are accepted, for numbers.
  Range slider{};  ///< The part of the range that is worth dragging over, if not all of it.
  bool logarithmic = false;
  bool optional = false;     ///< For an image: it may be left out.
  bool file = false;         ///< For an image: the value is the path of a file to read it from.
  const char* choices = "";  ///< For an enum: its values' names in order, split by '|'.
  const char* help = "";
  bool picture =
      false;  ///< For an image of a built-in filter: it is first brought to the encoding of the filter's own.
};

/// A short text, ended by a zero.
template <int Capacity>
struct Text {
  char letters[Capacity + 1];

  TT_HD constexpr int size() const {
    int count = 0;
    while (letters[count] != 0) ++count;
    return count;
  }
};

/// Rows of numbers, `values` holding one row after another with no gaps.
template <int Capacity>
struct Matrix {
  int rows;
  int columns;
  float values[Capacity];
};

/// What a filter's values are like, which decides how they are stored and first shown.
enum class ResultScale : unsigned char { unit, unbounded, labels };

/// That of the source's present frame.
struct Time {
  float seconds = 0;
  int frame = 0;
};

/// An image-valued parameter. `make_graph` fills it in.
struct Input {
  int slot = 0;  ///< Its place among the filter's image parameters.
  ImageDesc desc{};

  /// False for an optional one that was left out.
  TT_HD constexpr bool given() const { return desc.width > 0; }
};

}  // namespace tt
