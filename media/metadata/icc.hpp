// ICC profiles, through LittleCMS.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/pixels/colour_space.hpp"
#include "core/pixels/view.hpp"

namespace tt {

/// Returns the encoding that an ICC profile defines. A linear profile is reduced to its primaries, and any other is
/// kept as a profile. Throws an `Error` unless `bytes` is a greyscale or RGB profile.
Colour colour_of_profile(const std::string& bytes);

/// Returns the ICC profile that `colour` came from, or generates an equivalent one. `colour` must not be data or HDR.
std::string profile_for(Colour colour, bool gray);

/// Converts CMYK, where 1 means no ink, to sRGB in place. Returns false, and changes nothing, unless `profile` is a
/// CMYK profile.
bool inks_to_srgb(const ImageView& view, const std::string& profile);

/// Converts colours on the host. Unlike a stack, it also supports LUT-based ICC profiles.
class ColourConverter {
 public:
  ColourConverter(Colour from, Colour to, bool map_tones);

  /// Converts pixels in place. They must have straight alpha.
  void convert(std::span<Rgba> pixels) const;

 private:
  /// Converts to linear sRGB with a LUT-based profile. `transform_` then does the rest.
  std::shared_ptr<void> tables_;
  ColourTransform transform_;
};

}  // namespace tt
