// EXIF blocks, through libexif, and the same tags where they are a TIFF's own.
#pragma once

#include "media/codecs/reading.hpp"

namespace tt::exif {

inline constexpr std::uint16_t maker_note = 0x927C;
inline constexpr std::string_view lead{"Exif\0\0", 6};

/// Takes the tags, the orientation and the resolution from a block, which may lack the `lead`.
void read_block(Reading& reading, std::string_view block);

/// The same from a box of HEIF or JPEG XL, whose first word says where the block starts.
void read_box(Reading& reading, std::string_view box);

/// The same, with XMP and GeoTIFF, from the directory of a TIFF at `offset`, or with 0 its first. Damage is passed
/// over.
void read_tiff(Reading& reading, long long offset = 0);

/// With no `lead`. Empty if there is nothing to say.
std::string block_of(const Metadata& metadata);

/// The tags of one directory as a little-endian TIFF holds them, for the place `offset` in it. A BigTIFF
/// has wider counts and offsets.
std::string tiff_directory(const Metadata& metadata, Tag::Directory which, long long offset, bool big);

bool is_known(const Tag& tag);

}  // namespace tt::exif
