// HEIC, through libheif, which puts grids together and turns the picture upright.
#include <libheif/heif.h>

#include "core/platform/late_library.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"
#include "media/metadata/exif.hpp"

namespace tt {
namespace {

using ImageHandle = std::shared_ptr<heif_image_handle>;

const LateLibrary& libheif() {
  static const LateLibrary library("HEIC", TEXELTAP_LIBHEIF);
  return library;
}

void check_heif(const heif_error& error) {
  if (error.subcode == heif_suberror_Unsupported_codec || error.code == heif_error_Plugin_loading_error)
    throw Error("HEIC needs the package libheif-plugin-libde265, or another decoder for its codec: {}", error.message);
  if (error.code != heif_error_Ok) throw Error("damaged or unsupported HEIC: {}", error.message);
}

/// `get` fills in a pointer.
ImageHandle take_handle(const auto& get) {
  heif_image_handle* handle = nullptr;
  check_heif(get(&handle));
  return owned(handle, TT_LATE(libheif, heif_image_handle_release));
}

void read_tags(Reading& reading, const heif_image_handle* handle) {
  std::array<heif_item_id, 16> blocks{};
  const int count =
      TT_LATE(libheif, heif_image_handle_get_list_of_metadata_block_IDs)(handle, nullptr, blocks.data(), blocks.size());
  for (const heif_item_id block : std::span(blocks).first(count)) {
    std::string bytes(TT_LATE(libheif, heif_image_handle_get_metadata_size)(handle, block), 0);
    check_heif(TT_LATE(libheif, heif_image_handle_get_metadata)(handle, block, bytes.data()));
    if (TT_LATE(libheif, heif_image_handle_get_metadata_type)(handle, block) == std::string_view("Exif"))
      exif::read_box(reading, bytes);
    if (TT_LATE(libheif, heif_image_handle_get_metadata_content_type)(handle, block) ==
        std::string_view("application/rdf+xml"))
      reading.picture.metadata.xmp = bytes;
  }
  reading.orientation = 1;  // That of EXIF only repeats the container's.

  reading.profile.resize(TT_LATE(libheif, heif_image_handle_get_raw_color_profile_size)(handle));
  if (!reading.profile.empty())
    check_heif(TT_LATE(libheif, heif_image_handle_get_raw_color_profile)(handle, reading.profile.data()));
  if (heif_color_profile_nclx* codes = nullptr;
      TT_LATE(libheif, heif_image_handle_get_nclx_color_profile)(handle, &codes).code == heif_error_Ok) {
    reading.colour_without_profile = colour_of(Cicp{codes->color_primaries, codes->transfer_characteristics});
    TT_LATE(libheif, heif_nclx_color_profile_free)(codes);
  }
}

void read_pixels(Reading& reading, const heif_image_handle* handle, bool depth_map) {
  check_size(TT_LATE(libheif, heif_image_handle_get_width)(handle),
             TT_LATE(libheif, heif_image_handle_get_height)(handle));
  const bool deep = TT_LATE(libheif, heif_image_handle_get_luma_bits_per_pixel)(handle) > 8;
  const bool has_alpha = TT_LATE(libheif, heif_image_handle_has_alpha_channel)(handle) != 0;
  constexpr std::array layouts{heif_chroma_interleaved_RGB, heif_chroma_interleaved_RGBA,
                               heif_chroma_interleaved_RRGGBB_LE, heif_chroma_interleaved_RRGGBBAA_LE};
  heif_image* decoded = nullptr;
  check_heif(TT_LATE(libheif, heif_decode_image)(handle, &decoded, heif_colorspace_RGB,
                                                 layouts.at((deep ? 2 : 0) + (has_alpha ? 1 : 0)), nullptr));
  const auto image = owned(decoded, TT_LATE(libheif, heif_image_release));

  constexpr heif_channel all = heif_channel_interleaved;
  Alpha alpha =
      TT_LATE(libheif, heif_image_handle_is_premultiplied_alpha)(handle) != 0 ? Alpha::premultiplied : Alpha::straight;
  if (!has_alpha || depth_map) alpha = Alpha::none;
  const Sample sample = deep ? Sample::u16 : Sample::u8;
  const int channels = has_alpha ? 4 : 3;
  const ImageView view =
      reading.allocate(TT_LATE(libheif, heif_image_get_width)(decoded, all),
                       TT_LATE(libheif, heif_image_get_height)(decoded, all), sample, depth_map ? 1 : channels, alpha);
  int pitch = 0;
  const auto* const first =
      reinterpret_cast<const char*>(TT_LATE(libheif, heif_image_get_plane_readonly)(decoded, all, &pitch));
  read_channels({first, 1LL * channels * size_of(sample), pitch, as_number(sample)}, size_of(sample), view);
  stretch_samples(view, (1U << TT_LATE(libheif, heif_image_get_bits_per_pixel_range)(decoded, all)) - 1);
}

}  // namespace

PartDecoder open_heif(Reading& reading) {
  reading.load();
  [[maybe_unused]] static const heif_error started = TT_LATE(libheif, heif_init)(nullptr);
  const auto context = owned(TT_LATE(libheif, heif_context_alloc)(), TT_LATE(libheif, heif_context_free));
  check_heif(TT_LATE(libheif, heif_context_read_from_memory_without_copy)(context.get(), reading.bytes.data(),
                                                                          reading.bytes.size(), nullptr));
  std::vector<heif_item_id> items(TT_LATE(libheif, heif_context_get_number_of_top_level_images)(context.get()));
  if (items.empty()) reading.damaged("it holds no picture");
  TT_LATE(libheif, heif_context_get_list_of_top_level_image_IDs)(context.get(), items.data(),
                                                                 static_cast<int>(items.size()));
  heif_item_id primary = 0;
  check_heif(TT_LATE(libheif, heif_context_get_primary_image_ID)(context.get(), &primary));
  std::ranges::sort(items, {}, [&](heif_item_id item) { return std::pair(item != primary, item); });

  std::vector<ImageHandle> handles;
  std::vector<std::string> names;
  for (const heif_item_id item : items) {
    names.push_back(fmt::format("picture {}", handles.size()));
    handles.push_back(take_handle(
        [&](auto** to) { return TT_LATE(libheif, heif_context_get_image_handle)(context.get(), item, to); }));
  }
  if (heif_item_id depth = 0;
      TT_LATE(libheif, heif_image_handle_get_list_of_depth_image_IDs)(handles[0].get(), &depth, 1) == 1) {
    names.emplace_back("depth");
    handles.push_back(take_handle([&](auto** to) {
      return TT_LATE(libheif, heif_image_handle_get_depth_image_handle)(handles[0].get(), depth, to);
    }));
  }
  reading.picture.parts = Parts::named(names, std::ssize(items));
  reading.picture.parts.alike = false;
  return [context, handles](Reading& part, long long number) {
    const bool depth_map = number >= part.picture.parts.series;
    read_tags(part, handles[number].get());
    if (depth_map) part.colour = plain_data;
    read_pixels(part, handles[number].get(), depth_map);
  };
}

}  // namespace tt
