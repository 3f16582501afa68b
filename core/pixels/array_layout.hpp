// Interprets a strided array of two or more axes, such as a NumPy, PyTorch or OpenCV array, as a batch of images.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/pixels/frame.hpp"

namespace tt {

/// The meaning of an array's last three axes. With `nhw`, the first of the three is a batch of greyscale images.
enum class Axes : std::uint8_t { hwc, chw, nhw };

inline constexpr std::array<std::string_view, 3> axes_names{"hwc", "chw", "nhw"};

constexpr std::string_view name_of(Axes axes) { return axes_names.at(static_cast<int>(axes)); }

struct ArrayAxis {
  long long size = 1;
  long long stride = 0;  ///< In bytes.
  bool operator==(const ArrayAxis&) const = default;
};

/// An array's axes, sorted into batch, rows, columns and channels. With more than four channels, each channel becomes a
/// separate image.
struct ArrayPictures {
  std::vector<ArrayAxis> batch;
  ArrayAxis rows;
  ArrayAxis columns;
  ArrayAxis channels;
  long long split_channels = 1;

  long long count() const;
  std::string name(long long picture) const;

  /// The offset in bytes from the array's first element to the first element of image number `picture`.
  long long offset(long long picture) const;
};

struct ArrayLayout {
  static constexpr std::size_t max_axes = 8;  ///< The most axes that a caller's array may have.

  Number number = Number::u8;
  std::vector<ArrayAxis> axes;
  std::optional<Axes> order;  ///< The axis order, if it is known.
  bool bgr = false;           ///< The channel order is BGR. It applies only with three or four channels.

  /// The shape as text, such as "3, 480, 640".
  std::string shape() const;

  /// Returns `order` if it is set, and otherwise a guess from the shape.
  Axes likely_order() const;
  bool ambiguous() const;

  ArrayPictures pictures() const;

  /// The range of bytes that an array occupies, relative to its first element. `low` is at most 0.
  struct Extent {
    long long low = 0;
    long long high = 0;
  };

  /// Returns the array's byte range. Throws a `UsageError` unless it has 2 to `max_axes` axes, none is empty, and its
  /// sizes and strides cannot overflow.
  Extent checked_extent() const;

  /// Returns a non-owning frame for image number `picture` of the array whose first element is at `first`.
  Frame frame(unsigned char* first, long long picture) const;

  bool operator==(const ArrayLayout&) const = default;
};

/// The type's name, such as "f32" or "i64".
const char* name_of(Number number);

}  // namespace tt
