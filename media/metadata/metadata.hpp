// An image file's metadata, apart from its colour encoding: EXIF, XMP and resolution.
#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/text.hpp"

namespace tt {

/// An EXIF or TIFF tag.
struct Tag {
  enum class Directory : std::uint8_t { main, exif, gps, geotiff };
  Directory directory = Directory::main;
  std::uint16_t id = 0;
  std::uint16_t type = 0;
  std::uint32_t count = 0;
  std::string bytes;  ///< The value, in little-endian byte order.

  static Tag of_text(Directory directory, std::uint16_t id, const std::string& text) {
    return {directory, id, 2, static_cast<std::uint32_t>(text.size() + 1), text + '\0'};
  }
};

struct Metadata {
  std::vector<Tag> tags;
  std::string xmp;
  double pixel_aspect = 1;  ///< A pixel's width over its height.
  double dpi = 0;           ///< The horizontal resolution, or 0 if it is not known.

  /// Sets `pixel_aspect` and `dpi` from a file's pixel densities. `per_inch` is the factor that converts them to pixels
  /// per inch, or 0 if they give only a ratio.
  void set_density(double across, double down, double per_inch) {
    const bool plausible = across > 0 && down > 0 && across < 100 * down && down < 100 * across;
    if (!plausible) return;
    pixel_aspect = down / across;
    dpi = across * per_inch < 1e6 ? across * per_inch : 0;
  }

  const Tag* find(Tag::Directory directory, std::uint16_t id) const {
    const auto found =
        std::ranges::find_if(tags, [&](const Tag& tag) { return tag.directory == directory && tag.id == id; });
    return found == tags.end() ? nullptr : &*found;
  }
};

/// Which metadata is saved. `usual`, the default, leaves out the `Private` kinds.
enum class MetadataPolicy : std::uint8_t { usual, all, none };
enum class Private : std::uint8_t { position, serial_number, maker_note };

/// Returns the kind of private information that an XMP property or a video tag holds, judging by its name.
inline std::optional<Private> private_kind(std::string_view key) {
  const std::string name = lowercase(key);
  const auto mentions = [&](std::initializer_list<const char*> words) {
    return std::ranges::any_of(words, [&](const char* word) { return name.find(word) != std::string::npos; });
  };
  if (mentions({"gps", "location", "latitude", "longitude", "longtitude", "altitude", "6709", "xyz", "geo",
                "coordinates", ":city", ":state", "country"}))
    return Private::position;
  if (mentions({"serial", "uniqueid", "identifier", "lensid", "camerasn"})) return Private::serial_number;
  return mentions({"makernote"}) ? std::optional(Private::maker_note) : std::nullopt;
}

inline std::string withheld_message(const std::set<Private>& kinds) {
  std::vector<const char*> names(kinds.size());
  std::ranges::transform(kinds, names.begin(), [](Private kind) {
    return std::array{"position (GPS)", "serial numbers", "maker's notes"}.at(static_cast<int>(kind));
  });
  return fmt::format("the source's {} {} left out; --metadata all keeps such tags", fmt::join(names, " and "),
                     kinds == std::set{Private::position} ? "was" : "were");
}

/// Returns the metadata to write to a result's file. It never includes a preview, an orientation, or tags about how the
/// source was stored.
Metadata for_saving(Metadata metadata, MetadataPolicy policy, std::vector<std::string>& warnings);

}  // namespace tt
