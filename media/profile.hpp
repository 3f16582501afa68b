#pragma once

#include <string>
#include <vector>

#include "core/format.hpp"

namespace tt {

/// A picture's ICC profile. It changes no pixel: the window shows the picture through it, and saving keeps it.
class Profile {
 public:
  /// Entries along each side of the display table: one for every fifth 8-bit level.
  static constexpr int table_side = 52;

  /// Throws an `Error` unless `bytes` are a profile for grey or RGB pictures.
  explicit Profile(std::string bytes);

  const std::string& bytes() const { return bytes_; }
  const std::string& description() const { return description_; }

  /// Whether it can describe such an image: grey or colour as it is, and not tagged linear.
  bool suits(const ImageDesc& desc) const;

  /// Linear sRGB, unclamped, for a cube of stored colours in which red changes fastest. Empty if the profile shows
  /// colours as sRGB does, to within one 8-bit level.
  std::vector<float> display_table() const;

 private:
  std::string bytes_;
  std::string description_;
  bool gray_ = false;
};

}  // namespace tt
