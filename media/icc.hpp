// ICC profiles, through LittleCMS.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/colour_space.hpp"
#include "core/view.hpp"

namespace tt {

/// One of linear light becomes a description, and any other is kept as it is. Throws an `Error` unless `bytes` are a
/// profile for grey or RGB pictures.
Colour colour_of_profile(const std::string& bytes);

/// The profile that it came with, or one that says the same. `colour` is neither data nor HDR.
std::string profile_for(Colour colour, bool gray);

/// Turns cyan, magenta, yellow and black, given as 1 for no ink, into sRGB. Returns false, and changes nothing, unless
/// `profile` is for CMYK.
bool inks_to_srgb(const ImageView& view, const std::string& profile);

/// Converts colours on the host. Unlike a stack, it also takes profiles that are made of tables.
class ColourConverter {
 public:
  ColourConverter(Colour from, Colour to, bool map_tones);

  /// They have straight alpha.
  void convert(std::span<Rgba> pixels) const;

 private:
  std::shared_ptr<void> tables_;  ///< To linear sRGB, from where `transform_` goes on.
  ColourTransform transform_;
};

}  // namespace tt
