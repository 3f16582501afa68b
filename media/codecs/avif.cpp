#include <avif/avif.h>

#include <thread>

#include "core/platform/late_library.hpp"
#include "media/codecs/codecs.hpp"
#include "media/metadata/exif.hpp"

namespace tt {
namespace {

const LateLibrary& libavif() {
  static const LateLibrary library("AVIF", TEXELTAP_LIBAVIF);
  return library;
}

void check_avif(avifResult result, const char* what = "damaged or unsupported AVIF") {
  if (result != AVIF_RESULT_OK) throw Error("{}: {}", what, TT_LATE(libavif, avifResultToString)(result));
}

std::string text_of(const avifRWData& data) { return {data.data, data.data + data.size}; }

/// `view` has four channels in memory.
avifRGBImage rgb_over(const avifImage& image, const ImageView& view) {
  avifRGBImage rgb;
  TT_LATE(libavif, avifRGBImageSetDefaults)(&rgb, &image);
  rgb.depth = 8 * size_of(view.desc.format.sample);
  rgb.pixels = view.data;
  rgb.rowBytes = view.pitch;
  return rgb;
}

/// As in EXIF. The picture is turned anticlockwise, and then mirrored.
int orientation_of(const avifImage& image) {
  constexpr std::array<std::array<int, 3>, 4> orientations{{{1, 4, 2}, {8, 5, 7}, {3, 2, 4}, {6, 7, 5}}};
  const int turns = (image.transformFlags & AVIF_TRANSFORM_IROT) != 0 ? image.irot.angle % 4 : 0;
  // Its one member is `mode` in some versions, and `axis` in others. 0 swaps top and bottom.
  const int mirror = (image.transformFlags & AVIF_TRANSFORM_IMIR) != 0 ? 1 + bits_as<std::uint8_t>(image.imir) % 2 : 0;
  return orientations.at(turns).at(mirror);
}

void read_image(Reading& reading, const avifImage& image) {
  const bool has_alpha = image.alphaPlane != nullptr;
  const ImageView view = reading.allocate(image.width, image.height, image.depth > 8 ? Sample::u16 : Sample::u8,
                                          has_alpha ? 4 : 3, has_alpha ? Alpha::straight : Alpha::none);
  avifRGBImage rgb = rgb_over(image, view);
  check_avif(TT_LATE(libavif, avifImageYUVToRGB)(&image, &rgb));
  Frame& frame = reading.picture.frame;
  avifCropRect crop;
  avifDiagnostics unused;
  if ((image.transformFlags & AVIF_TRANSFORM_CLAP) != 0 &&
      TT_LATE(libavif, avifCropRectConvertCleanApertureBox)(&crop, &image.clap, image.width, image.height,
                                                            image.yuvFormat, &unused) != 0)
    frame = frame.part(static_cast<int>(crop.x), static_cast<int>(crop.y), static_cast<int>(crop.width),
                       static_cast<int>(crop.height));
  if (image.yuvFormat == AVIF_PIXEL_FORMAT_YUV400) {
    frame.desc.format.channels -= 2;
    frame.planes[1] = frame.planes[3];
  }

  exif::read_block(reading, text_of(image.exif));
  reading.orientation = orientation_of(image);
  reading.picture.metadata.xmp = text_of(image.xmp);
  if ((image.transformFlags & AVIF_TRANSFORM_PASP) != 0)
    reading.picture.metadata.set_density(image.pasp.vSpacing, image.pasp.hSpacing, 0);
  reading.profile = text_of(image.icc);
  reading.colour_without_profile = colour_of(Cicp{image.colorPrimaries, image.transferCharacteristics});
}

}  // namespace

PartDecoder open_avif(Reading& reading) {
  reading.load();
  const auto decoder = owned(TT_LATE(libavif, avifDecoderCreate)(), TT_LATE(libavif, avifDecoderDestroy));
  decoder->strictFlags = AVIF_STRICT_DISABLED;  // Many writers break a rule or two.
  decoder->maxThreads = static_cast<int>(std::thread::hardware_concurrency());
  check_avif(TT_LATE(libavif, avifDecoderSetIOMemory)(
      decoder.get(), reinterpret_cast<const std::uint8_t*>(reading.bytes.data()), reading.bytes.size()));
  check_avif(TT_LATE(libavif, avifDecoderParse)(decoder.get()));
  Parts& parts = reading.picture.parts = Parts::numbered(decoder->imageCount, "frame");
  parts.in_time = true;
  for (int frame = 0; parts.count > 1 && frame < parts.count; ++frame) {
    avifImageTiming timing;
    check_avif(TT_LATE(libavif, avifDecoderNthImageTiming)(decoder.get(), frame, &timing));
    parts.durations.push_back(timing.duration > 0 ? timing.duration : 1 / usual_rate);
  }
  return [decoder](Reading& part, long long frame) {
    check_avif(TT_LATE(libavif, avifDecoderNthImage)(decoder.get(), frame));
    read_image(part, *decoder->image);
  };
}

// Close to the original to the eye, with colour at full resolution and exact alpha.
std::string encode_avif(const Writing& writing) {
  const ImageDesc& desc = writing.view.desc;
  const auto image =
      owned(TT_LATE(libavif, avifImageCreate)(desc.width, desc.height, desc.format.sample == Sample::u8 ? 8 : 10,
                                              AVIF_PIXEL_FORMAT_YUV444),
            TT_LATE(libavif, avifImageDestroy));
  const Cicp codes = cicp_of(desc.colour).value_or(Cicp{});
  image->colorPrimaries = codes.primaries;
  image->transferCharacteristics = codes.transfer;
  image->matrixCoefficients =
      desc.colour.primaries == Primaries::bt2020 ? AVIF_MATRIX_COEFFICIENTS_BT2020_NCL : AVIF_MATRIX_COEFFICIENTS_BT601;
  const auto attach = [&](auto* set, std::string_view bytes) {
    if (!bytes.empty())
      static_cast<void>(set(image.get(), reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
  };
  attach(TT_LATE(libavif, avifImageSetProfileICC), writing.profile);
  attach(TT_LATE(libavif, avifImageSetMetadataExif), exif::block_of(writing.metadata));
  attach(TT_LATE(libavif, avifImageSetMetadataXMP), writing.metadata.xmp);
  if (writing.metadata.pixel_aspect != 1) {
    image->transformFlags |= AVIF_TRANSFORM_PASP;
    image->pasp = {static_cast<std::uint32_t>(std::lround(10000 * writing.metadata.pixel_aspect)), 10000};
  }
  avifRGBImage rgb = rgb_over(*image, writing.view);
  rgb.ignoreAlpha = desc.format.channels == 3 ? AVIF_TRUE : AVIF_FALSE;
  check_avif(TT_LATE(libavif, avifImageRGBToYUV)(image.get(), &rgb), "libavif");

  const auto encoder = owned(TT_LATE(libavif, avifEncoderCreate)(), TT_LATE(libavif, avifEncoderDestroy));
  encoder->speed = 8;
  encoder->maxThreads = static_cast<int>(std::thread::hardware_concurrency());
  encoder->minQuantizer = encoder->maxQuantizer = 6;
  encoder->minQuantizerAlpha = encoder->maxQuantizerAlpha = 0;
  avifRWData bytes{};
  const auto owner = owned(&bytes, TT_LATE(libavif, avifRWDataFree));
  check_avif(TT_LATE(libavif, avifEncoderWrite)(encoder.get(), image.get(), &bytes), "libavif");
  return text_of(bytes);
}

}  // namespace tt
