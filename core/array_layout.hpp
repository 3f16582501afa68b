// The pictures in an array of two or more axes, as NumPy, PyTorch and OpenCV hold them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/frame.hpp"

namespace tt {

/// The meaning of an array's last three axes. With `nhw`, the first of them counts grey pictures.
enum class Axes : std::uint8_t { hwc, chw, nhw };

inline constexpr std::array<std::string_view, 3> axes_names{"hwc", "chw", "nhw"};

constexpr std::string_view name_of(Axes axes) { return axes_names.at(static_cast<int>(axes)); }

struct ArrayAxis {
  long long size = 1;
  long long stride = 0;  ///< In bytes.
  bool operator==(const ArrayAxis&) const = default;
};

/// An array's axes by their meaning. More channels than an image can have are a picture each.
struct ArrayPictures {
  std::vector<ArrayAxis> batch;
  ArrayAxis rows;
  ArrayAxis columns;
  ArrayAxis channels;
  long long split_channels = 1;

  long long count() const;
  std::string name(long long picture) const;

  /// From the array's first element to the picture's.
  long long offset(long long picture) const;
};

struct ArrayLayout {
  static constexpr std::size_t max_axes = 8;  ///< Of one in another program.

  Number number = Number::u8;
  std::vector<ArrayAxis> axes;
  std::optional<Axes> order;  ///< If it is known.
  bool bgr = false;           ///< Where there are three or four channels.

  /// "3, 480, 640".
  std::string shape() const;

  /// `order` or, failing that, a guess.
  Axes likely_order() const;
  bool ambiguous() const;

  ArrayPictures pictures() const;

  /// The bytes that it takes up, counted from its first element: `low` is at most 0.
  struct Extent {
    long long low = 0;
    long long high = 0;
  };

  /// Throws a `UsageError` unless it has 2 to `max_axes` axes, none empty, whose numbers cannot overflow.
  Extent checked_extent() const;

  /// A picture of the array whose first element is at `first`. The frame has no owner.
  Frame frame(unsigned char* first, long long picture) const;

  bool operator==(const ArrayLayout&) const = default;
};

/// Such as "f32" or "i64".
const char* name_of(Number number);

}  // namespace tt
