// Reads and writes EXIF blocks with libexif, and the same tags in a TIFF's own directories.
#pragma once

#include "media/codecs/reading.hpp"

namespace tt::exif {

inline constexpr std::uint16_t maker_note = 0x927C;
inline constexpr std::string_view lead{"Exif\0\0", 6};

/// Reads the tags, the orientation and the resolution from an EXIF block, with or without the `lead` prefix.
void read_block(Reading& reading, std::string_view block);

/// Like `read_block`, for a HEIF or JPEG XL box, whose first word gives the offset of the EXIF block.
void read_box(Reading& reading, std::string_view box);

/// Like `read_block`, for the TIFF directory (IFD) at `offset`, or the first one if that is 0. It also reads XMP and
/// GeoTIFF tags. Corrupt data is skipped.
void read_tiff(Reading& reading, long long offset = 0);

/// Returns an EXIF block without the `lead` prefix. Empty if there is nothing to write.
std::string block_of(const Metadata& metadata);

/// Serialises one directory (IFD) of a little-endian TIFF, to be written at `offset`. `big` selects BigTIFF, which has
/// wider counts and offsets.
std::string tiff_directory(const Metadata& metadata, Tag::Directory which, long long offset, bool big);

bool is_known(const Tag& tag);

}  // namespace tt::exif
