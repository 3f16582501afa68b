// Small kernels over the typed views. They swap each pixel's first and last channel.
#pragma once

#include "interop/mapping.hpp"

namespace tt::test {

void swap_texture_to_surface(const Mapping& mapping, const GlImage& from, const GlTexture& to);
void swap_surface_in_place(const Mapping& mapping, const GlTexture& image);
void swap_texture_to_pitched(const Mapping& mapping, const GlImage& from, const PixelBuffer& to);
void swap_pitched_in_place(const Mapping& mapping, const PixelBuffer& image);

}  // namespace tt::test
