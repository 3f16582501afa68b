// Formats names and values for an exported source file.
#pragma once

#include "engine/export/export.hpp"

namespace tt {

/// Makes a C++ identifier of letters, digits and single underscores that starts with a letter. User text enters the
/// exported file only in this form.
std::string identifier_for(std::string_view text);

/// Returns the name of the member of the exported `Images` struct for the image at index `place`.
std::string member_for_image(std::span<const ExportedImage> images, std::size_t place);

/// Formats an image's format and alpha as C++ arguments, such as "{Sample::u8, 4}, Alpha::none".
std::string format_arguments(const ImageDesc& desc);

}  // namespace tt
