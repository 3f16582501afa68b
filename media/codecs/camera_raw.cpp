// DNG and the raw files of cameras, through LibRaw.
#include <libraw/libraw.h>

#include <ctime>

#include "core/platform/late_library.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"
#include "media/metadata/exif.hpp"

namespace tt {
namespace {

const LateLibrary& libraw() {
  static const LateLibrary library("camera raw", TEXELTAP_LIBRAW_R);
  return library;
}

void check_raw(int code) {
  if (code != LIBRAW_SUCCESS)
    throw Error("damaged or unsupported camera raw: {}", TT_LATE(libraw, libraw_strerror)(code));
}

std::shared_ptr<libraw_data_t> open_camera_file(const Reading& reading) {
  auto raw = owned(TT_LATE(libraw, libraw_init)(0), TT_LATE(libraw, libraw_close));
  check_raw(TT_LATE(libraw, libraw_open_buffer)(raw.get(), const_cast<char*>(std::data(reading.bytes)),
                                                reading.bytes.size()));
  check_size(raw->sizes.raw_width, raw->sizes.raw_height);
  return raw;
}

/// LibRaw would print what it finds wrong, and go on.
void unpack_sensor(const Reading& reading, libraw_data_t& raw) {
  bool whole = true;
  TT_LATE(libraw, libraw_set_dataerror_handler)(
      &raw, [](void* flag, const char* /*file*/, auto /*offset*/) { *static_cast<bool*>(flag) = false; }, &whole);
  check_raw(TT_LATE(libraw, libraw_unpack)(&raw));
  if (!whole) reading.damaged("its sensor's data is cut short or corrupt");
}

/// To sRGB, with the camera's white balance, and at the exposure that it was taken with.
void develop(Reading& reading, libraw_data_t& raw) {
  raw.params.output_bps = 16;
  raw.params.use_camera_wb = raw.color.cam_mul[0] > 0 ? 1 : 0;  // Without one, LibRaw would make the mean grey.
  raw.params.no_auto_bright = 1;
  raw.params.gamm[0] = 1 / 2.4;
  raw.params.gamm[1] = 12.92;
  check_raw(TT_LATE(libraw, libraw_dcraw_process)(&raw));
  int code = 0;
  libraw_processed_image_t* const made = TT_LATE(libraw, libraw_dcraw_make_mem_image)(&raw, &code);
  check_raw(code);
  const auto image = owned(made, TT_LATE(libraw, libraw_dcraw_clear_mem));
  const long long pixel = 2LL * image->colors;
  read_channels({reinterpret_cast<const char*>(image->data), pixel, pixel * image->width, Number::u16}, 2,
                reading.allocate(image->width, image->height, Sample::u16, image->colors < 3 ? 1 : 3));
  reading.colour = Colour{};
}

/// The sensor's own numbers, without its masked margins, and not turned.
void read_sensor(Reading& reading, const libraw_data_t& raw) {
  const libraw_image_sizes_t& sizes = raw.sizes;
  if (raw.rawdata.raw_image == nullptr) throw Error("its mosaic is not of integers");
  const char* const first = reinterpret_cast<const char*>(raw.rawdata.raw_image + sizes.left_margin) +
                            1LL * sizes.top_margin * sizes.raw_pitch;
  read_channels({first, 2, sizes.raw_pitch, Number::u16}, 2,
                reading.allocate(std::min<int>(sizes.width, sizes.raw_width - sizes.left_margin),
                                 std::min<int>(sizes.height, sizes.raw_height - sizes.top_margin), Sample::u16, 1));
  reading.colour = plain_data;
}

/// For the files that are not laid out as TIFF.
void add_missing_tags(Metadata& metadata, const libraw_data_t& raw) {
  using enum Tag::Directory;
  const auto add = [&](const Tag& tag, bool known) {
    if (known && metadata.find(tag.directory, tag.id) == nullptr) metadata.tags.push_back(tag);
  };
  for (const auto& [id, text] : {std::pair<std::uint16_t, const char*>{0x10F, raw.idata.make},
                                 {0x110, raw.idata.model},
                                 {0x13B, raw.other.artist}})
    add(Tag::of_text(main, id, text), text[0] != 0);
  std::tm local{};
  std::array<char, 32> date{};
  std::strftime(date.data(), date.size(), "%Y:%m:%d %H:%M:%S", localtime_r(&raw.other.timestamp, &local));
  add(Tag::of_text(exif, 0x9003, date.data()), raw.other.timestamp > 0);
  for (const auto& [id, value] : {std::pair<std::uint16_t, float>{0x829A, raw.other.shutter},
                                  {0x829D, raw.other.aperture},
                                  {0x920A, raw.other.focal_len}}) {
    const std::array<std::uint32_t, 2> fraction{static_cast<std::uint32_t>(std::lround(value * 1e6)), 1'000'000};
    add({exif, id, 5, 1, std::string(reinterpret_cast<const char*>(fraction.data()), sizeof(fraction))},
        value > 0 && value < 4000);
  }
  const auto speed = static_cast<std::uint16_t>(std::clamp(raw.other.iso_speed, 0.0F, 65535.0F));
  add({exif, 0x8827, 3, 1, std::string(reinterpret_cast<const char*>(&speed), sizeof(speed))}, speed > 0);
}

}  // namespace

bool is_raw_in_tiff(const ByteSource& file) {
  const ReadOptions options;
  Reading reading{file, options};
  exif::read_tiff(reading);
  const auto has = [&](std::uint16_t id) { return reading.picture.metadata.find(Tag::Directory::main, id); };
  constexpr std::uint16_t dng_version = 50706;
  const bool photograph = has(0x10F) != nullptr;  // It names a camera.
  const bool holds_more =
      has(330) != nullptr && has(254) != nullptr && (has(254)->bytes[0] & 1) != 0;  // It begins with a thumbnail.
  return has(dng_version) != nullptr || file.read(8, 2) == "CR" || (photograph && holds_more);
}

PartDecoder open_camera_raw(Reading& reading) {
  reading.load();
  const auto raw = open_camera_file(reading);
  if (reading.bytes.starts_with("II") || reading.bytes.starts_with("MM")) exif::read_tiff(reading);
  reading.orientation = 1;  // LibRaw applies it.
  reading.picture.metadata.pixel_aspect = 1;
  add_missing_tags(reading.picture.metadata, *raw);
  reading.picture.parts = Parts::named({"developed", "mosaic"}, 1);
  if (raw->idata.filters == 0 && raw->idata.colors > 1) reading.picture.parts.count = 1;
  return [](Reading& part, long long number) {
    const auto own = open_camera_file(part);
    unpack_sensor(part, *own);
    number == 0 ? develop(part, *own) : read_sensor(part, *own);
  };
}

}  // namespace tt
