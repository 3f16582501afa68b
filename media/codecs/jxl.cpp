#include <jxl/decode.h>
#include <jxl/encode.h>
#include <jxl/thread_parallel_runner.h>

#include <thread>

#include "core/platform/late_library.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"
#include "media/metadata/exif.hpp"

namespace tt {
namespace {

const LateLibrary& libjxl() {
  static const LateLibrary library("JPEG XL", TEXELTAP_LIBJXL);
  return library;
}

const LateLibrary& libjxl_threads() {
  static const LateLibrary library("JPEG XL", TEXELTAP_LIBJXL_THREADS);
  return library;
}

std::shared_ptr<void> make_threads() {
  return owned(TT_LATE(libjxl_threads, JxlThreadParallelRunnerCreate)(nullptr, std::thread::hardware_concurrency()),
               TT_LATE(libjxl_threads, JxlThreadParallelRunnerDestroy));
}

/// Before version 0.9, the functions about colour took a pixel format, which they did not use.
template <class Function, class... Arguments>
bool ask_colour(Function* function, const JxlDecoder* decoder, Arguments... arguments) {
  if constexpr (std::is_invocable_v<Function*, const JxlDecoder*, JxlColorProfileTarget, Arguments...>) {
    return function(decoder, JXL_COLOR_PROFILE_TARGET_DATA, arguments...) == JXL_DEC_SUCCESS;
  } else {
    return function(decoder, nullptr, JXL_COLOR_PROFILE_TARGET_DATA, arguments...) == JXL_DEC_SUCCESS;
  }
}

JxlPixelFormat pixel_format(Format format) {
  constexpr std::array types{JXL_TYPE_UINT8, JXL_TYPE_UINT16, JXL_TYPE_FLOAT16, JXL_TYPE_FLOAT};
  return {static_cast<std::uint32_t>(format.stored_channels()), types.at(static_cast<int>(format.sample)),
          JXL_NATIVE_ENDIAN, 0};
}

class Decoder {
 public:
  Decoder(const Reading& reading, int events) : reading_(reading) {
    TT_LATE(libjxl, JxlDecoderSetParallelRunner)(get(), TT_LATE(libjxl_threads, JxlThreadParallelRunner),
                                                 threads_.get());
    TT_LATE(libjxl, JxlDecoderSetDecompressBoxes)(get(), JXL_TRUE);
    TT_LATE(libjxl, JxlDecoderSubscribeEvents)(get(), events);
    TT_LATE(libjxl, JxlDecoderSetInput)(get(), reinterpret_cast<const std::uint8_t*>(reading.bytes.data()),
                                        reading.bytes.size());
  }

  JxlDecoder* get() const { return decoder_.get(); }

  JxlDecoderStatus next() const {
    const JxlDecoderStatus status = TT_LATE(libjxl, JxlDecoderProcessInput)(get());
    if (status == JXL_DEC_ERROR || status == JXL_DEC_NEED_MORE_INPUT) reading_.damaged("it is cut short or corrupt");
    return status;
  }

 private:
  const Reading& reading_;
  std::shared_ptr<void> threads_ = make_threads();
  std::shared_ptr<JxlDecoder> decoder_ =
      owned(TT_LATE(libjxl, JxlDecoderCreate)(nullptr), TT_LATE(libjxl, JxlDecoderDestroy));
};

void read_colour(Reading& reading, const Decoder& decoder, const JxlBasicInfo& info) {
  JxlColorEncoding stated{};
  if (ask_colour(TT_LATE(libjxl, JxlDecoderGetColorAsEncodedProfile), decoder.get(), &stated)) {
    Colour colour = colour_of(Cicp{.transfer = stated.transfer_function});
    if (colour.transfer != Transfer::srgb || stated.transfer_function == JXL_TRANSFER_FUNCTION_SRGB) {
      const auto point = [](const double* xy) { return std::array{xy[0], xy[1]}; };
      const Chromaticities xy{point(stated.primaries_red_xy), point(stated.primaries_green_xy),
                              point(stated.primaries_blue_xy), point(stated.white_point_xy)};
      if (info.num_color_channels == 3) colour = with_transfer(reading.colour_with(xy, Curve{}), colour.transfer);
      if (colour.transfer == Transfer::pq && info.intensity_target < 10000)
        colour.peak_nits = static_cast<unsigned short>(std::max(info.intensity_target, 0.0F));
      reading.colour = colour;
      return;
    }
  }
  std::size_t size = 0;
  if (!ask_colour(TT_LATE(libjxl, JxlDecoderGetICCProfileSize), decoder.get(), &size)) return;
  reading.profile.resize(size);
  ask_colour(TT_LATE(libjxl, JxlDecoderGetColorAsICCProfile), decoder.get(),
             reinterpret_cast<std::uint8_t*>(reading.profile.data()), size);
}

/// A box that is longer than a megabyte is passed over.
void read_boxes(Reading& reading) {
  const Decoder decoder(reading, JXL_DEC_BOX);
  TT_LATE(libjxl, JxlDecoderCloseInput)(decoder.get());  // Or it would wait for more boxes.
  std::string type;
  std::string bytes;
  for (JxlDecoderStatus status = JXL_DEC_BOX; status != JXL_DEC_SUCCESS;) {
    status = decoder.next();
    bytes.resize(bytes.size() - TT_LATE(libjxl, JxlDecoderReleaseBoxBuffer)(decoder.get()));
    if (status != JXL_DEC_BOX_NEED_MORE_OUTPUT && type == "Exif") exif::read_box(reading, bytes);
    if (status != JXL_DEC_BOX_NEED_MORE_OUTPUT && type == "xml ") reading.picture.metadata.xmp = bytes;
    type.assign(4, ' ');
    if (status == JXL_DEC_BOX) TT_LATE(libjxl, JxlDecoderGetBoxType)(decoder.get(), type.data(), JXL_TRUE);
    bytes.resize(type == "Exif" || type == "xml " ? 1 << 20 : 0);
    if (!bytes.empty())
      TT_LATE(libjxl, JxlDecoderSetBoxBuffer)(decoder.get(), reinterpret_cast<std::uint8_t*>(bytes.data()),
                                              bytes.size());
  }
  reading.orientation = 1;  // libjxl applies the stream's own.
}

void read_frame(Reading& reading, const JxlBasicInfo& info, long long number) {
  Sample sample = info.bits_per_sample > 8 ? Sample::u16 : Sample::u8;
  if (info.exponent_bits_per_sample > 0 || info.bits_per_sample > 16)
    sample = info.bits_per_sample > 16 ? Sample::f32 : Sample::f16;
  const Alpha alpha = info.alpha_premultiplied != 0 ? Alpha::premultiplied : Alpha::straight;
  const ImageView view = reading.allocate(info.xsize, info.ysize, sample,
                                          static_cast<int>(info.num_color_channels) + (info.alpha_bits > 0 ? 1 : 0),
                                          info.alpha_bits > 0 ? alpha : Alpha::none);
  const Decoder decoder(reading, JXL_DEC_FULL_IMAGE);
  TT_LATE(libjxl, JxlDecoderSkipFrames)(decoder.get(), number);
  const JxlPixelFormat format = pixel_format(view.desc.format);
  if (decoder.next() != JXL_DEC_NEED_IMAGE_OUT_BUFFER ||
      TT_LATE(libjxl, JxlDecoderSetImageOutBuffer)(decoder.get(), &format, view.data, view.desc.byte_size()) !=
          JXL_DEC_SUCCESS ||
      decoder.next() != JXL_DEC_FULL_IMAGE)
    reading.damaged("its pixels cannot be decoded");
}

void check_jxl(JxlEncoderStatus status) {
  if (status == JXL_ENC_ERROR) throw Error("libjxl could not encode the picture");
}

void write_colour(JxlEncoder* encoder, const Writing& writing) {
  const ImageDesc& desc = writing.view.desc;
  if (desc.colour.kind == Colour::Kind::profiled) {
    if (TT_LATE(libjxl, JxlEncoderSetICCProfile)(encoder, reinterpret_cast<const std::uint8_t*>(writing.profile.data()),
                                                 writing.profile.size()) != JXL_ENC_SUCCESS)
      throw ProfileRefused{};
    return;
  }
  JxlColorEncoding stated{};
  TT_LATE(libjxl, JxlColorEncodingSetToSRGB)(&stated, desc.format.channels < 3 ? JXL_TRUE : JXL_FALSE);
  stated.transfer_function =
      static_cast<JxlTransferFunction>(cicp_of({.transfer = desc.colour.transfer}).value_or(Cicp{}).transfer);
  if (desc.colour.primaries != Primaries::bt709) {
    const Chromaticities xy = primaries_of(desc.colour);
    stated.primaries = desc.colour.primaries == Primaries::bt2020 ? JXL_PRIMARIES_2100 : JXL_PRIMARIES_CUSTOM;
    if (xy[3] != primaries_of(Colour{})[3]) stated.white_point = JXL_WHITE_POINT_CUSTOM;
    for (int i = 0; double* const to : {stated.primaries_red_xy, stated.primaries_green_xy, stated.primaries_blue_xy,
                                        stated.white_point_xy})
      std::ranges::copy(xy.at(i++), to);
  }
  check_jxl(TT_LATE(libjxl, JxlEncoderSetColorEncoding)(encoder, &stated));
}

}  // namespace

PartDecoder open_jxl(Reading& reading) {
  reading.load();
  const Decoder decoder(reading, JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FRAME);
  JxlBasicInfo info{};
  std::vector<double> durations;
  for (JxlDecoderStatus status = JXL_DEC_SUCCESS; (status = decoder.next()) != JXL_DEC_SUCCESS;) {
    if (status == JXL_DEC_BASIC_INFO) TT_LATE(libjxl, JxlDecoderGetBasicInfo)(decoder.get(), &info);
    check_size(info.xsize, info.ysize);
    if (status == JXL_DEC_COLOR_ENCODING) read_colour(reading, decoder, info);
    if (JxlFrameHeader frame{}; status == JXL_DEC_FRAME &&
                                TT_LATE(libjxl, JxlDecoderGetFrameHeader)(decoder.get(), &frame) == JXL_DEC_SUCCESS) {
      const double ticks = 1.0 * frame.duration * info.animation.tps_denominator;
      durations.push_back(ticks > 0 ? ticks / std::max(info.animation.tps_numerator, 1U) : 1 / usual_rate);
      if (frame.is_last != 0) break;
    }
  }
  if (durations.empty()) reading.damaged("it holds no picture");
  if (info.have_container != 0) read_boxes(reading);
  Parts& parts = reading.picture.parts = Parts::numbered(std::ssize(durations), "frame");
  parts.in_time = true;
  parts.durations = durations;
  return [info](Reading& part, long long number) { read_frame(part, info, number); };
}

// Lossless.
std::string encode_jxl(const Writing& writing) {
  const ImageDesc& desc = writing.view.desc;
  const auto threads = make_threads();
  const auto owner = owned(TT_LATE(libjxl, JxlEncoderCreate)(nullptr), TT_LATE(libjxl, JxlEncoderDestroy));
  JxlEncoder* const encoder = owner.get();
  check_jxl(TT_LATE(libjxl, JxlEncoderSetParallelRunner)(encoder, TT_LATE(libjxl_threads, JxlThreadParallelRunner),
                                                         threads.get()));
  const std::string block = exif::block_of(writing.metadata);
  const std::array boxes{std::pair{"Exif", block.empty() ? "" : std::string(4, 0) + block},
                         std::pair{"xml ", writing.metadata.xmp}};
  if (!block.empty() || !writing.metadata.xmp.empty()) check_jxl(TT_LATE(libjxl, JxlEncoderUseBoxes)(encoder));

  JxlBasicInfo info;
  TT_LATE(libjxl, JxlEncoderInitBasicInfo)(&info);
  info.xsize = desc.width;
  info.ysize = desc.height;
  info.bits_per_sample = 8 * size_of(desc.format.sample);
  info.exponent_bits_per_sample = std::array{0, 0, 5, 8}.at(static_cast<int>(desc.format.sample));
  info.num_color_channels = desc.format.channels < 3 ? 1 : 3;
  info.uses_original_profile = JXL_TRUE;
  info.intensity_target = desc.colour.peak_nits;
  if (desc.format.channels % 2 == 0)
    std::tie(info.num_extra_channels, info.alpha_bits, info.alpha_exponent_bits) =
        std::tuple(1, info.bits_per_sample, info.exponent_bits_per_sample);
  check_jxl(TT_LATE(libjxl, JxlEncoderSetBasicInfo)(encoder, &info));
  write_colour(encoder, writing);
  for (const auto& [type, bytes] : boxes) {
    if (!bytes.empty())
      check_jxl(TT_LATE(libjxl, JxlEncoderAddBox)(encoder, type, reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                                  bytes.size(), JXL_FALSE));
  }

  JxlEncoderFrameSettings* const settings = TT_LATE(libjxl, JxlEncoderFrameSettingsCreate)(encoder, nullptr);
  check_jxl(TT_LATE(libjxl, JxlEncoderSetFrameLossless)(settings, JXL_TRUE));
  check_jxl(TT_LATE(libjxl, JxlEncoderFrameSettingsSetOption)(settings, JXL_ENC_FRAME_SETTING_EFFORT, 3));
  std::string pixels;
  append_packed(pixels, writing.view);
  JxlPixelFormat format = pixel_format(desc.format);
  format.num_channels = desc.format.channels;
  check_jxl(TT_LATE(libjxl, JxlEncoderAddImageFrame)(settings, &format, pixels.data(), pixels.size()));
  TT_LATE(libjxl, JxlEncoderCloseInput)(encoder);

  std::string bytes;
  std::vector<std::uint8_t> piece(1 << 20);
  for (JxlEncoderStatus status = JXL_ENC_NEED_MORE_OUTPUT; status != JXL_ENC_SUCCESS;) {
    std::uint8_t* end = piece.data();
    std::size_t room = piece.size();
    check_jxl(status = TT_LATE(libjxl, JxlEncoderProcessOutput)(encoder, &end, &room));
    bytes.append(piece.data(), end);
  }
  return bytes;
}

}  // namespace tt
