#include "media/image_writer.hpp"

#include <algorithm>
#include <array>

#include "core/texel.hpp"
#include "media/codecs/codecs.hpp"

namespace tt {
namespace {

/// What a format holds.
struct Writer {
  std::string_view name;
  std::array<std::string_view, 2> extensions;
  std::array<Sample, 4> samples;  ///< For an image of each sample type.
  std::array<int, 4> channels;    ///< For grey, grey with alpha, and two and four channels; 0 where it cannot.
  std::optional<Alpha> alpha;     ///< Its one kind, if it has only one.
  bool has_profile;
  std::string (*encode)(const Writing&);
  std::unique_ptr<SeriesEncoder> (*encode_series)(ByteSink&, const std::vector<long long>&) = nullptr;
};

using enum Sample;

/// In the order of `FileType`.
constexpr std::array<Writer, 8> writers{{
    {"PNG", {".png"}, {u8, u16, u16, u16}, {1, 2, 3, 4}, Alpha::straight, true, encode_png, encode_png_animation},
    {"JPEG", {".jpg", ".jpeg"}, {u8, u8, u8, u8}, {1, 1, 3, 3}, Alpha::straight, true, encode_jpeg},
    {"TIFF", {".tif", ".tiff"}, {u8, u16, f16, f32}, {1, 2, 2, 4}, {}, true, encode_tiff, encode_tiff_pages},
    {"OpenEXR", {".exr"}, {f16, f32, f16, f32}, {1, 2, 2, 4}, Alpha::premultiplied, false, encode_exr},
    {"WebP", {".webp"}, {u8, u8, u8, u8}, {3, 4, 3, 4}, Alpha::straight, true, encode_webp, encode_webp_animation},
    {"PFM", {".pfm"}, {f32, f32, f32, f32}, {1, 1, 3, 3}, {}, false, encode_pfm},
    {".npy", {".npy"}, {u8, u16, f16, f32}, {1, 2, 2, 4}, {}, false, encode_npy, encode_npy_batch},
    {".flo", {".flo"}, {f32, f32, f32, f32}, {0, 0, 2, 0}, {}, false, encode_flo},
}};

const Writer& writer_of(FileType type) { return writers.at(static_cast<int>(type)); }

int channels_in_file(const Writer& writer, const ImageDesc& desc) {
  if (desc.format.channels == 3) return writer.channels[0] == 0 ? 0 : 3;
  if (desc.format.channels == 2) return writer.channels[desc.alpha == Alpha::none ? 2 : 1];
  return writer.channels.at(desc.format.channels - 1);
}

/// The image that the file will hold. Two channels of data become red and green, as the window shows them.
ImageDesc desc_in_file(FileType type, Sample sample, const ImageDesc& from) {
  const Writer& writer = writer_of(type);
  const int channels = channels_in_file(writer, from);
  if (channels == 0) throw Error("a {} file holds two channels of data, not a {} image", writer.name, name_of(from));
  Alpha alpha = from.transparent() ? writer.alpha.value_or(from.alpha) : from.alpha;
  if (channels % 2 != 0) alpha = Alpha::none;
  ImageDesc desc = from.with_sample(sample_in_file(type, sample)).with_channels(channels, alpha);
  if (from.colour.linear() && !is_float(desc.format.sample) && type != FileType::npy)
    desc.colour.transfer = Transfer::srgb;
  return desc;
}

/// Whether more than the rounding differs.
bool changes_values(const ImageDesc& from, const ImageDesc& to) {
  return from.colour.linear() != to.colour.linear() ||
         (from.alpha == Alpha::premultiplied) != (to.alpha == Alpha::premultiplied);
}

Rgba changed(Rgba c, const ImageDesc& from, const ImageDesc& to) {
  if (from.alpha == Alpha::premultiplied && c.a > 0) c = scale_rgb(c, 1 / c.a);
  if (from.colour.linear() && !to.colour.linear())
    c = {linear_to_srgb(c.r), linear_to_srgb(c.g), linear_to_srgb(c.b), c.a};
  return to.alpha == Alpha::premultiplied ? scale_rgb(c, c.a) : c;
}

bool fits(Rgba c, Sample sample) {
  const auto in_range = [&](float v) {
    if (is_float(sample)) return sample == f32 || !std::isfinite(v) || std::abs(v) < 65520;
    return v > -0.002F && v < 1.002F;  // Within half an 8-bit level.
  };
  return in_range(c.r) && in_range(c.g) && in_range(c.b) && in_range(c.a);
}

Frame converted(const Frame& frame, const ImageDesc& desc, std::string_view format, std::vector<std::string>& losses) {
  if (frame.desc == desc) return frame;
  const ImageView from = frame.view();
  Frame result = Frame::allocate(desc);
  const ImageView to = result.view();
  const bool changes = changes_values(from.desc, desc);
  long long clipped = 0;
  bool opaque = true;
  std::vector<Rgba> row(desc.width);
  for (int y = 0; y < desc.height; ++y) {
    with_texel_type(from.desc.format, [&]<class Stored>(Stored) {
      for (int x = 0; x < desc.width; ++x) row[x] = decode(from.row<Stored>(y)[x], from.desc.lanes());
    });
    for (Rgba& c : row) {
      if (changes) c = changed(c, from.desc, desc);
      opaque = opaque && c.a == 1;
      clipped += fits(c, desc.format.sample) ? 0 : 1;
    }
    with_texel_type(desc.format, [&]<class Stored>(Stored) {
      for (int x = 0; x < desc.width; ++x) to.row<Stored>(y)[x] = encode<Stored>(row[x], desc.lanes());
    });
  }
  if (clipped > 0) {
    losses.push_back(fmt::format("{} pixels outside {} were clipped; f32 in .exr, .tif or .npy would keep them",
                                 clipped, is_float(desc.format.sample) ? "the range of f16" : "0..1"));
  }
  if (!opaque && desc.format.channels % 2 != 0)
    losses.push_back(fmt::format("{} has no alpha, so the last channel was left out", format));
  return result;
}

/// Hands `encode` the frame in a form that the format holds, and says what that lost.
std::vector<std::string> write_with(const Frame& frame, FileType type, const SaveOptions& options,
                                    const std::function<void(const Writing&)>& encode) {
  const Writer& writer = writer_of(type);
  const ImageDesc desc = desc_in_file(type, options.depth.value_or(frame.desc.format.sample), frame.desc);
  std::vector<std::string> losses;
  const Frame picture = converted(unpacked(frame), desc, writer.name, losses);

  bool refused = false;
  Writing writing{picture.view(), {}, options.preset, &refused};
  if (options.profile != nullptr && writer.has_profile && options.profile->suits(frame.desc) &&
      options.profile->suits(desc)) {
    writing.profile = options.profile->bytes();
  } else if (options.profile != nullptr && type != FileType::npy) {
    losses.push_back(fmt::format("the colour profile '{}' was left out, as {}", options.profile->description(),
                                 writer.has_profile ? "it does not suit the result" : "the format has none"));
  }
  encode(writing);
  if (refused) losses.push_back(fmt::format("the colour profile was left out, as {} finds fault with it", writer.name));
  return losses;
}

}  // namespace

std::optional<FileType> writable_type(const Path& path) {
  const std::string extension = lowercase_extension(path);
  const auto* const found = std::ranges::find_if(
      writers, [&](const Writer& writer) { return std::ranges::count(writer.extensions, extension) > 0; });
  if (extension.empty() || found == writers.end()) return std::nullopt;
  return static_cast<FileType>(found - writers.begin());
}

FileType file_type_for(const Path& path, std::optional<Sample> depth) {
  const std::optional<FileType> type = writable_type(path);
  if (!type) {
    throw UsageError(
        "cannot tell a format from the name {}; end it with .png, .jpg, .tif, .exr, .webp, .pfm, .npy or .flo, or for "
        "a video with .mp4, .mov, .mkv or .webm",
        path.string());
  }
  if (depth && sample_in_file(*type, *depth) != *depth) {
    throw UsageError("a {} file cannot hold {}; write .tif or .npy, or choose another --depth",
                     lowercase_extension(path), name_of(*depth));
  }
  return *type;
}

Sample sample_in_file(FileType type, Sample sample) { return writer_of(type).samples.at(static_cast<int>(sample)); }

bool encoder_converts(FileType type, Sample sample, const ImageDesc& desc) {
  return changes_values(desc, desc_in_file(type, sample, desc));
}

Encoded encode_image(const Frame& frame, FileType type, const SaveOptions& options) {
  Encoded encoded;
  encoded.losses = write_with(frame, type, options, [&](const Writing& writing) {
    encoded.bytes = type == FileType::exr && !options.layers_from.empty()
                        ? encode_exr_layer(writing, *ByteSource::open(options.layers_from))
                        : writer_of(type).encode(writing);
  });
  return encoded;
}

SeriesWriter::SeriesWriter(const Path& file, const Path& target, const std::vector<long long>& shape)
    : type_(file_type_for(target)), file_(file, target), encoder_(writer_of(type_).encode_series(file_, shape)) {}

SeriesWriter::~SeriesWriter() = default;

void SeriesWriter::add(const Frame& frame, double duration, const SaveOptions& options) {
  const std::vector<std::string> losses = write_with(frame, type_, options, [&](Writing writing) {
    writing.duration = duration;
    encoder_->add(writing);
  });
  if (losses_.empty()) losses_ = losses;  // Those of one picture stand for all.
}

std::vector<std::string> SeriesWriter::finish() {
  encoder_->finish();
  return losses_;
}

Frame to_video_colours(const Frame& frame, std::vector<std::string>& losses) {
  const ImageDesc desc{frame.desc.width, frame.desc.height, {frame.desc.format.sample == u16 ? u16 : u8, 3}};
  return converted(unpacked(frame), desc, "video", losses);
}

}  // namespace tt
