#include <libexif/exif-data.h>

#include "core/handle.hpp"
#include "media/codecs/codecs.hpp"

namespace tt {

std::optional<int> orientation_in_exif(std::string_view exif) {
  constexpr std::string_view lead{"Exif\0\0", 6};
  const std::string block = std::string(exif.starts_with(lead) ? "" : lead) + std::string(exif);
  const Handle<ExifData*, exif_data_unref> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()));
  const ExifEntry* entry = data ? exif_content_get_entry(data.get()->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return std::nullopt;
  return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

}  // namespace tt
