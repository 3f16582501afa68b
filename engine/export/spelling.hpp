// Names and values as an exported file spells them.
#pragma once

#include "engine/export/export.hpp"

namespace tt {

/// Letters, digits and single underscores, with a letter first. Only this form of a user's text goes into the file.
std::string identifier_for(std::string_view text);

/// Its member of `Images`.
std::string member_for_image(std::span<const ExportedImage> images, std::size_t place);

/// "{Sample::u8, 4}, Alpha::none".
std::string format_arguments(const ImageDesc& desc);

}  // namespace tt
