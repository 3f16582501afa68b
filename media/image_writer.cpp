#include "media/image_writer.hpp"

#include <algorithm>
#include <array>

#include "core/pixels/texel.hpp"
#include "media/codecs/codecs.hpp"
#include "media/metadata/icc.hpp"

namespace tt {
namespace {

/// How a format says what its values are.
enum class Tags : std::uint8_t {
  none,     ///< It holds data.
  profile,  ///< ICC, and so no HDR.
  codes,    ///< That, and those of H.273.
  names,    ///< That, and our own names for encodings.
  light,    ///< Linear light with any primaries, or else our own names.
};

/// What a format holds.
struct Writer {
  std::string_view name;
  std::array<std::string_view, 2> extensions;
  std::array<Sample, 4> samples;  ///< For an image of each sample type.
  std::array<int, 4> channels;    ///< For grey, grey with alpha, and two and four channels; 0 where it cannot.
  std::optional<Alpha> alpha;     ///< Its one kind, if it has only one.
  Tags tags;
  std::string (*encode)(const Writing&);
  std::unique_ptr<SeriesEncoder> (*encode_series)(ByteSink&, const std::vector<long long>&) = nullptr;
};

using enum Sample;

/// In the order of `FileType`.
constexpr std::array<Writer, 10> writers{{
    {"PNG",
     {".png"},
     {u8, u16, u16, u16},
     {1, 2, 3, 4},
     Alpha::straight,
     Tags::codes,
     encode_png,
     encode_png_animation},
    {"JPEG", {".jpg", ".jpeg"}, {u8, u8, u8, u8}, {1, 1, 3, 3}, Alpha::straight, Tags::profile, encode_jpeg},
    {"TIFF", {".tif", ".tiff"}, {u8, u16, f16, f32}, {1, 2, 2, 4}, {}, Tags::names, encode_tiff, encode_tiff_pages},
    {"OpenEXR", {".exr"}, {f16, f32, f16, f32}, {1, 2, 2, 4}, Alpha::premultiplied, Tags::light, encode_exr},
    {"WebP",
     {".webp"},
     {u8, u8, u8, u8},
     {3, 4, 3, 4},
     Alpha::straight,
     Tags::profile,
     encode_webp,
     encode_webp_animation},
    {"PFM", {".pfm"}, {f32, f32, f32, f32}, {1, 1, 3, 3}, {}, Tags::none, encode_pfm},
    {".npy", {".npy"}, {u8, u16, f16, f32}, {1, 2, 2, 4}, {}, Tags::none, encode_npy, encode_npy_batch},
    {".flo", {".flo"}, {f32, f32, f32, f32}, {0, 0, 2, 0}, {}, Tags::none, encode_flo},
    {"AVIF", {".avif"}, {u8, u16, u16, u16}, {3, 4, 3, 4}, Alpha::straight, Tags::codes, encode_avif},
    {"JPEG XL", {".jxl"}, {u8, u16, f16, f32}, {1, 2, 3, 4}, Alpha::straight, Tags::codes, encode_jxl},
}};

const Writer& writer_of(FileType type) { return writers.at(static_cast<int>(type)); }

int channels_in_file(const Writer& writer, const ImageDesc& desc) {
  if (desc.format.channels == 3) return writer.channels[0] == 0 ? 0 : 3;
  if (desc.format.channels == 2) return writer.channels[desc.alpha == Alpha::none ? 2 : 1];
  return writer.channels.at(desc.format.channels - 1);
}

/// Whether a profile can say it. LittleCMS makes none whose primaries have no luminance.
bool has_profile_form(Colour colour) {
  return !colour.hdr() && std::ranges::all_of(primaries_of(colour), [](const auto& xy) { return xy[1] != 0; });
}

Colour colour_in_file(Tags tags, bool floats, Colour own, ColourPolicy policy) {
  if (own.is_data() || tags == Tags::none) return own;
  const bool keeps = policy == ColourPolicy::keep;
  if (tags == Tags::light) {
    if (policy == ColourPolicy::srgb || own.kind == Colour::Kind::profiled) return linear_srgb;
    return keeps && encoding_name(own) ? own : with_transfer(own, Transfer::linear);
  }
  if (policy == ColourPolicy::srgb || (own.linear() && !floats && !keeps)) return {};
  if (has_profile_form(own)) return own;
  if (!own.hdr()) return floats ? linear_srgb : Colour{};
  if (tags == Tags::profile || (policy == ColourPolicy::from_video && !floats)) return {};
  const bool can_say = tags == Tags::codes ? cicp_of(own).has_value() : encoding_name(own).has_value();
  return can_say ? own : Colour{.primaries = Primaries::bt2020, .transfer = own.transfer, .peak_nits = own.peak_nits};
}

/// The image that the file will hold. Two channels of data become red and green, as the window shows them.
ImageDesc desc_in_file(FileType type, const ImageDesc& from, const SaveOptions& options) {
  const Writer& writer = writer_of(type);
  const int channels = channels_in_file(writer, from);
  if (channels == 0) throw Error("a {} file holds two channels of data, not a {} image", writer.name, name_of(from));
  Alpha alpha = from.transparent() ? writer.alpha.value_or(from.alpha) : from.alpha;
  if (channels % 2 != 0) alpha = Alpha::none;
  ImageDesc desc =
      from.with_sample(sample_in_file(type, options.depth.value_or(from.format.sample))).with_channels(channels, alpha);
  desc.colour = colour_in_file(writer.tags, is_float(desc.format.sample),
                               suited_to(from.colour, desc.format.channels < 3), options.colour);
  return desc;
}

ImageDesc desc_in_video(const ImageDesc& from, const SaveOptions& options) {
  const Colour own = from.colour;
  const bool stays = own.is_data() || (cicp_of(own) && options.colour != ColourPolicy::srgb &&
                                       (!own.linear() || options.colour == ColourPolicy::keep));
  const Colour colour = stays ? own : Colour{};
  const bool deep = options.depth ? options.depth == u16 : from.format.sample == u16 || colour.hdr();
  return {from.width, from.height, {deep ? u16 : u8, 3}, Alpha::none, colour};
}

/// Whether more than the rounding differs.
bool changes_values(const ImageDesc& from, const ImageDesc& to) {
  return needs_conversion(suited_to(from.colour, to.gray()), to.colour) ||
         (from.alpha == Alpha::premultiplied) != (to.alpha == Alpha::premultiplied);
}

void change(std::span<Rgba> row, const ImageDesc& from, const ImageDesc& to, const ColourConverter* converter) {
  for (Rgba& c : row) c = from.alpha == Alpha::premultiplied && c.a > 0 ? scale_rgb(c, 1 / c.a) : c;
  if (converter != nullptr) converter->convert(row);
  for (Rgba& c : row) c = to.alpha == Alpha::premultiplied ? scale_rgb(c, c.a) : c;
}

bool fits(Rgba c, Sample sample) {
  const auto in_range = [&](float v) {
    if (is_float(sample)) return sample == f32 || !std::isfinite(v) || std::abs(v) < 65520;
    return v > -0.002F && v < 1.002F;  // Within half an 8-bit level.
  };
  return in_range(c.r) && in_range(c.g) && in_range(c.b) && in_range(c.a);
}

Frame converted(const Frame& frame, const ImageDesc& desc, std::string_view format,
                std::vector<std::string>& warnings) {
  if (frame.desc == desc) return frame;
  const ImageView from = frame.view();
  Frame result = Frame::allocate(desc);
  const ImageView to = result.view();
  const bool changes = changes_values(from.desc, desc);
  std::optional<ColourConverter> converter;
  if (needs_conversion(from.desc.colour, desc.colour))
    converter.emplace(from.desc.colour, desc.colour, !desc.colour.hdr() && !desc.colour.linear());
  long long clipped = 0;
  bool opaque = true;
  std::vector<Rgba> row(desc.width);
  for (int y = 0; y < desc.height; ++y) {
    with_texel_type(from.desc.format, [&]<class Stored>(Stored) {
      for (int x = 0; x < desc.width; ++x) row[x] = decode(from.row<Stored>(y)[x], from.desc.lanes());
    });
    if (changes) change(row, from.desc, desc, converter ? &*converter : nullptr);
    for (const Rgba& c : row) {
      opaque = opaque && c.a == 1;
      clipped += fits(c, desc.format.sample) ? 0 : 1;
    }
    with_texel_type(desc.format, [&]<class Stored>(Stored) {
      for (int x = 0; x < desc.width; ++x) to.row<Stored>(y)[x] = encode<Stored>(row[x], desc.lanes());
    });
  }
  if (clipped > 0) {
    warnings.push_back(fmt::format("{} pixels outside {} were clipped; f32 in .exr, .tif or .npy would keep them",
                                   clipped, is_float(desc.format.sample) ? "the range of f16" : "0..1"));
  }
  if (!opaque && desc.format.channels % 2 != 0)
    warnings.push_back(fmt::format("{} has no alpha, so the last channel was left out", format));
  return result;
}

/// Hands `encode` an image that the format holds, with its profile and metadata.
void write_tagged(const ImageView& view, FileType type, const SaveOptions& options, std::vector<std::string>& warnings,
                  const std::function<void(const Writing&)>& encode) {
  const Writer& writer = writer_of(type);
  const ImageDesc& desc = view.desc;
  const bool needs_profile = writer.tags != Tags::none && writer.tags != Tags::light && !desc.colour.is_data() &&
                             !desc.colour.hdr() && desc.colour != Colour{};
  const std::string profile = needs_profile ? profile_for(desc.colour, desc.gray()) : "";
  const Metadata metadata =
      writer.tags == Tags::none ? Metadata{} : for_saving(options.metadata, options.metadata_policy, warnings);
  const auto is_referencing = [](const Tag& tag) { return tag.directory == Tag::Directory::geotiff; };
  if (type != FileType::tiff && std::ranges::any_of(options.metadata.tags, is_referencing))
    warnings.emplace_back("its georeferencing was left out; .tif would keep it");
  encode({view, profile, options.preset, metadata, options.metadata_policy, 0,
          [&](std::string warning) { warnings.push_back(std::move(warning)); }});
}

/// Hands `encode` the frame in a form that the format holds, and says what that lost.
std::vector<std::string> write_with(const Frame& frame, FileType type, const SaveOptions& options,
                                    const std::function<void(const Writing&)>& encode) {
  const Writer& writer = writer_of(type);
  std::vector<std::string> warnings;
  const Frame picture = converted(unpacked(frame), desc_in_file(type, frame.desc, options), writer.name, warnings);
  try {
    write_tagged(picture.view(), type, options, warnings, encode);
  } catch (const ProfileRefused&) {
    SaveOptions in_srgb = options;
    in_srgb.colour = ColourPolicy::srgb;
    warnings = write_with(frame, type, in_srgb, encode);
    warnings.push_back(fmt::format("it was converted to sRGB, as {} finds fault with its colour profile", writer.name));
  }
  return warnings;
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
        "cannot tell a format from the name {}; end it with .png, .jpg, .tif, .exr, .webp, .avif, .jxl, .pfm, .npy or "
        ".flo, or for "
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

bool encoder_converts(std::optional<FileType> type, const ImageDesc& desc, const SaveOptions& options) {
  return changes_values(desc, type ? desc_in_file(*type, desc, options) : desc_in_video(desc, options));
}

Encoded encode_image(const Frame& frame, FileType type, const SaveOptions& options) {
  Encoded encoded;
  encoded.warnings = write_with(frame, type, options, [&](const Writing& writing) {
    encoded.bytes = type == FileType::exr && !options.layers_from.empty()
                        ? encode_exr_layer(writing, *ByteSource::open(options.layers_from))
                        : writer_of(type).encode(writing);
  });
  return encoded;
}

bool is_stored_unchanged(FileType type, const ImageDesc& desc, const SaveOptions& options) {
  return desc_in_file(type, desc, options) == desc;
}

Encoded encode_image(GpuJpeg& image, const SaveOptions& options) try {
  Encoded encoded;
  write_tagged({.desc = image.frame().desc}, FileType::jpeg, options, encoded.warnings,
               [&](const Writing& writing) { encoded.bytes = with_jpeg_tags(image.encode(jpeg_quality), writing); });
  return encoded;
} catch (const OutOfMemory&) {
  return encode_image(image.download(), FileType::jpeg, options);
}

SeriesWriter::SeriesWriter(const Path& file, const Path& target, const std::vector<long long>& shape)
    : type_(file_type_for(target)), file_(file, target), encoder_(writer_of(type_).encode_series(file_, shape)) {}

SeriesWriter::~SeriesWriter() = default;

void SeriesWriter::add(const Frame& frame, double duration, const SaveOptions& options) {
  const std::vector<std::string> warnings = write_with(frame, type_, options, [&](Writing writing) {
    writing.duration = duration;
    encoder_->add(writing);
  });
  warnings_.add(warnings);
}

std::vector<std::string> SeriesWriter::finish() {
  encoder_->finish();
  return warnings_.all();
}

Frame to_video_colours(const Frame& frame, const SaveOptions& options, std::vector<std::string>& warnings) {
  return converted(unpacked(frame), desc_in_video(frame.desc, options), "video", warnings);
}

}  // namespace tt
