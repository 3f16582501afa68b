#include "media/metadata/exif.hpp"

#include <libexif/exif-data.h>

#include <cmath>
#include <cstring>

#include "core/handle.hpp"

namespace tt::exif {
namespace {

using Directory = Tag::Directory;
using Data = Handle<ExifData*, exif_data_unref>;

/// In the order of `Directory`.
constexpr std::array ifds{EXIF_IFD_0, EXIF_IFD_EXIF, EXIF_IFD_GPS};

template <class T>
T value_in(const Tag* tag, T otherwise, std::size_t place = 0) {
  if (tag != nullptr && tag->bytes.size() >= (place + 1) * sizeof(T))
    std::memcpy(&otherwise, &tag->bytes[place * sizeof(T)], sizeof(T));
  return otherwise;
}

template <class... Values>
std::string bytes_of(Values... values) {
  return (std::string(reinterpret_cast<const char*>(&values), sizeof(values)) + ...);
}

/// A fraction is two words.
void swap_bytes(Tag& tag) {
  const bool fraction = tag.type == EXIF_FORMAT_RATIONAL || tag.type == EXIF_FORMAT_SRATIONAL;
  const int size = fraction ? 4 : exif_format_get_size(static_cast<ExifFormat>(tag.type));
  for (auto word = tag.bytes.begin(); size > 1 && tag.bytes.end() - word >= size; word += size)
    std::reverse(word, word + size);
}

void interpret(Reading& reading) {
  Metadata& metadata = reading.picture.metadata;
  const auto main = [&](std::uint16_t id) { return metadata.find(Directory::main, id); };
  const auto fraction = [&](std::uint16_t id) { return 1.0 * value_in(main(id), 0U) / value_in(main(id), 1U, 1); };
  reading.orientation = value_in<std::uint16_t>(main(EXIF_TAG_ORIENTATION), 1);
  const int unit = value_in<std::uint16_t>(main(EXIF_TAG_RESOLUTION_UNIT), 2);
  const double per_inch = unit == 3 ? 2.54 : 1;
  metadata.set_density(fraction(EXIF_TAG_X_RESOLUTION), fraction(EXIF_TAG_Y_RESOLUTION), unit == 1 ? 0 : per_inch);
}

/// libexif reads only the first 64 KiB of a TIFF, and libtiff only the tags that it knows.
class TiffDirectories {
 public:
  explicit TiffDirectories(const ByteSource& file) : file_(file) {}

  long long first() const { return number_at(word_, word_); }

  void read(long long offset, Directory directory, Metadata& metadata) {
    const int count_size = word_ == 8 ? 8 : 2;
    const long long count = offset > 0 && offset < file_.size() ? std::min(number_at(offset, count_size), 512LL) : 0;
    for (long long i = 0; i < count; ++i) read_entry(offset + count_size + i * (4 + 2 * word_), directory, metadata);
  }

 private:
  /// The tables of strips and tiles, a palette, a profile, and Photoshop's and DNG's own data.
  static constexpr std::array bulky{273, 279, 324, 325, 320, 34675, 34377, 37724, 50740, 50828};
  static constexpr std::array geotiff{33550, 33922, 34264, 34735, 34736, 34737, 42113};

  void read_entry(long long entry, Directory directory, Metadata& metadata) {
    const long long field = entry + 4 + word_;
    Tag tag{directory, static_cast<std::uint16_t>(number_at(entry, 2)),
            static_cast<std::uint16_t>(number_at(entry + 2, 2)),
            static_cast<std::uint32_t>(number_at(entry + 4, word_))};
    const bool main = directory == Directory::main;
    const bool is_exif = tag.id == EXIF_TAG_EXIF_IFD_POINTER;
    if (main && (is_exif || tag.id == EXIF_TAG_GPS_INFO_IFD_POINTER))
      read(number_at(field, tag.type >= 16 ? 8 : 4), is_exif ? Directory::exif : Directory::gps, metadata);
    const long long size =
        tag.type <= EXIF_FORMAT_DOUBLE ? 1LL * tag.count * exif_format_get_size(static_cast<ExifFormat>(tag.type)) : 0;
    if (size == 0 || size > room_ || (main && std::ranges::count(bulky, tag.id) > 0)) return;
    room_ -= size;
    tag.bytes = file_.read(size <= word_ ? field : number_at(field, word_), size);
    if (std::ssize(tag.bytes) < size) return;
    if (big_endian_) swap_bytes(tag);
    if (main && std::ranges::count(geotiff, tag.id) > 0) tag.directory = Directory::geotiff;
    if (main && tag.id == EXIF_TAG_XML_PACKET) metadata.xmp = tag.bytes;
    metadata.tags.push_back(std::move(tag));
  }

  long long number_at(long long offset, int size) const {
    std::string bytes = file_.read(offset, size);
    if (big_endian_) std::ranges::reverse(bytes);
    std::uint64_t value = 0;
    bytes.copy(reinterpret_cast<char*>(&value), sizeof(value));
    return static_cast<long long>(std::min<std::uint64_t>(value, 1ULL << 60));
  }

  const ByteSource& file_;
  bool big_endian_ = file_.read(0, 2) == "MM";
  int word_ = number_at(2, 2) == 43 ? 8 : 4;  ///< Of BigTIFF, or of the usual kind.
  long long room_ = 1 << 24;
};

void add_entry(ExifData* data, const Tag& tag) {
  const Handle<ExifEntry*, exif_entry_unref> entry(exif_entry_new());
  ExifEntry& own = *entry.get();
  own.tag = static_cast<ExifTag>(tag.id);
  own.format = static_cast<ExifFormat>(tag.type);
  own.components = tag.count;
  own.size = tag.bytes.size();
  own.data = static_cast<unsigned char*>(std::malloc(own.size));
  std::ranges::copy(tag.bytes, own.data);
  exif_content_add_entry(data->ifd[ifds.at(static_cast<int>(tag.directory))], &own);
}

/// One that neither adds tags nor drops any.
Data verbatim_data() {
  Data data(exif_data_new());
  exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  exif_data_unset_option(data.get(), EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS);
  exif_data_set_option(data.get(), EXIF_DATA_OPTION_DONT_CHANGE_MAKER_NOTE);
  return data;
}

}  // namespace

void read_block(Reading& reading, std::string_view block) {
  const std::string whole = std::string(block.starts_with(lead) ? "" : lead) + std::string(block);
  const Data data = verbatim_data();
  exif_data_load_data(data.get(), reinterpret_cast<const unsigned char*>(whole.data()), whole.size());
  for (int directory = 0; const ExifIfd ifd : ifds) {
    const ExifContent& content = *data.get()->ifd[ifd];
    for (const ExifEntry* entry : std::span(content.entries, content.count)) {
      Tag& tag = reading.picture.metadata.tags.emplace_back(static_cast<Directory>(directory), entry->tag,
                                                            entry->format, entry->components,
                                                            std::string(entry->data, entry->data + entry->size));
      if (exif_data_get_byte_order(data.get()) == EXIF_BYTE_ORDER_MOTOROLA) swap_bytes(tag);
    }
    ++directory;
  }
  interpret(reading);
}

void read_box(Reading& reading, std::string_view box) {
  if (box.size() > 4)
    read_block(reading, box.substr(std::min<std::size_t>(4 + static_cast<unsigned char>(box[3]), box.size())));
}

void read_tiff(Reading& reading, long long offset) {
  TiffDirectories directories(reading.file);
  directories.read(offset != 0 ? offset : directories.first(), Directory::main, reading.picture.metadata);
  interpret(reading);
}

std::string block_of(const Metadata& metadata) {
  const Data data = verbatim_data();
  exif_data_set_byte_order(data.get(), EXIF_BYTE_ORDER_INTEL);
  bool any = false;
  for (const Tag& tag : metadata.tags) {
    if (tag.directory == Directory::geotiff) continue;
    add_entry(data.get(), tag);
    any = true;
  }
  if (metadata.dpi > 0 || metadata.pixel_aspect != 1) {
    const double across = metadata.dpi > 0 ? metadata.dpi : 72;
    for (const auto& [id, density] :
         {std::pair{EXIF_TAG_X_RESOLUTION, across}, {EXIF_TAG_Y_RESOLUTION, across * metadata.pixel_aspect}})
      add_entry(data.get(), {Directory::main, static_cast<std::uint16_t>(id), EXIF_FORMAT_RATIONAL, 1,
                             bytes_of(static_cast<std::uint32_t>(std::lround(100 * density)), 100U)});
    add_entry(data.get(), {Directory::main, EXIF_TAG_RESOLUTION_UNIT, EXIF_FORMAT_SHORT, 1,
                           bytes_of<std::uint16_t>(metadata.dpi > 0 ? 2 : 1)});
  } else if (!any) {
    return {};
  }
  Handle<unsigned char*, free> bytes;
  unsigned size = 0;
  exif_data_save_data(data.get(), bytes.out(), &size);
  if (size < lead.size()) throw std::bad_alloc();
  return {bytes.get() + lead.size(), bytes.get() + size};
}

std::string tiff_directory(const Metadata& metadata, Directory which, long long offset, bool big) {
  std::vector<Tag> tags = metadata.tags;
  std::erase_if(tags, [&](const Tag& tag) { return tag.directory != which; });
  if (tags.empty()) return {};
  std::ranges::sort(tags, {}, &Tag::id);
  const std::size_t word_size = big ? 8 : 4;
  const auto word = [&](std::uint64_t value) { return bytes_of(value).substr(0, word_size); };
  std::string entries = big ? word(tags.size()) : bytes_of<std::uint16_t>(tags.size());
  const std::size_t values_offset = offset + entries.size() + (4 + 2 * word_size) * tags.size() + word_size;
  std::string values;
  for (const Tag& tag : tags) {
    const bool fits = tag.bytes.size() <= word_size;
    entries += bytes_of(tag.id, tag.type) + word(tag.count);
    entries += fits ? tag.bytes + std::string(word_size - tag.bytes.size(), 0) : word(values_offset + values.size());
    if (!fits) values += tag.bytes + std::string(tag.bytes.size() % 2, 0);
  }
  return entries + word(0) + values;
}

bool is_known(const Tag& tag) {
  return exif_tag_get_name_in_ifd(static_cast<ExifTag>(tag.id), ifds.at(static_cast<int>(tag.directory))) != nullptr;
}

}  // namespace tt::exif
