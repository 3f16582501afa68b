#include "media/metadata/metadata.hpp"

#include "core/error.hpp"
#include "media/metadata/exif.hpp"
#include "media/metadata/xmp.hpp"

namespace tt {
namespace {

using Directory = Tag::Directory;

std::optional<Private> private_kind(const Tag& tag) {
  constexpr std::array serial_numbers{0xA420, 0xA431, 0xA435, 0xC62F};
  if (tag.directory == Directory::gps) return Private::position;
  if (tag.id == exif::maker_note) return Private::maker_note;
  return std::ranges::count(serial_numbers, tag.id) > 0 ? std::optional(Private::serial_number) : std::nullopt;
}

/// Whether it is still true of a filtered picture. A tag that is not known might be anything.
bool carries_over(const Tag& tag, MetadataPolicy policy) {
  // Description, make, model, date, artist, rating, copyright, and Windows' title, comment, author, keywords and
  // subject.
  constexpr std::array of_main{0x10E,  0x10F,  0x110,  0x132,  0x13B,  0x4746, 0x4749,
                               0x8298, 0x9C9B, 0x9C9C, 0x9C9D, 0x9C9E, 0x9C9F, 0xC62F};
  // Components, compression, colour space, width, height, the interoperability directory, the mosaic and gamma.
  constexpr std::array of_storage{0x9101, 0x9102, 0xA001, 0xA002, 0xA003, 0xA005, 0xA302, 0xA500};
  // Microscopes and libraries describe there how pages make up an array.
  const auto describes_layout = [&](const char* start) { return tag.id == 0x10E && tag.bytes.starts_with(start); };
  if (std::ranges::any_of(std::array{"ImageJ=", "{\"shape\"", "<?xml", "<OME"}, describes_layout)) return false;
  if (tag.directory == Directory::main) return std::ranges::count(of_main, tag.id) > 0;
  if (tag.directory != Directory::exif) return true;
  if (tag.id == exif::maker_note)
    return policy != MetadataPolicy::all || tag.bytes.find("\xFF\xD8\xFF") == std::string::npos;
  return std::ranges::count(of_storage, tag.id) == 0 && (policy == MetadataPolicy::all || exif::is_known(tag));
}

}  // namespace

Metadata for_saving(Metadata metadata, MetadataPolicy policy, std::vector<std::string>& warnings) {
  if (policy == MetadataPolicy::none) return {.pixel_aspect = metadata.pixel_aspect};
  std::set<Private> withheld;
  const auto is_withheld = [&](std::optional<Private> kind) {
    if (!kind || policy == MetadataPolicy::all) return false;
    withheld.insert(*kind);
    return true;
  };
  std::erase_if(metadata.tags,
                [&](const Tag& tag) { return is_withheld(private_kind(tag)) || !carries_over(tag, policy); });
  try {
    if (!metadata.xmp.empty())
      metadata.xmp =
          xmp_without(metadata.xmp, [&](const std::string& name) { return is_withheld(private_kind(name)); });
  } catch (const Error& error) {
    metadata.xmp.clear();
    warnings.push_back(fmt::format("the source's XMP was left out, as {}", error.what()));
  }
  if (!withheld.empty()) warnings.push_back(withheld_message(withheld));
  return metadata;
}

}  // namespace tt
