#include "media/image_file.hpp"

#include <algorithm>
#include <array>

#include "core/pixels/exact.hpp"
#include "core/pixels/texel.hpp"
#include "media/codecs/codecs.hpp"
#include "media/foreign_formats.hpp"
#include "media/metadata/icc.hpp"

namespace tt {
namespace {

using namespace std::string_view_literals;

struct Loader {
  std::string_view format;
  std::string_view extensions;  ///< Each with a space after it.
  bool (*recognises)(std::string_view);
  PartDecoder (*open)(Reading&);
};

/// For a format of one picture, which is decoded from the whole file.
template <void (*Decode)(Reading&)>
PartDecoder whole(Reading& /*reading*/) {
  return [](Reading& reading, long long /*part*/) {
    reading.load();
    Decode(reading);
  };
}

bool is_tiff(std::string_view bytes) {
  return std::ranges::count(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, bytes.substr(0, 4)) > 0;
}

/// Whether an ISO media file lists one of these brands.
bool has_brand(std::string_view bytes, std::initializer_list<std::string_view> brands) {
  if (bytes.size() < 12 || bytes.substr(4, 4) != "ftyp") return false;
  const std::string_view box = bytes.substr(0, static_cast<unsigned char>(bytes[3]));
  return std::ranges::any_of(brands, [&](std::string_view brand) { return box.find(brand) != std::string_view::npos; });
}

constexpr std::string_view camera_format = "camera raw";

/// Those that do not look like any TIFF.
bool is_camera_raw(std::string_view bytes) {
  constexpr std::array signatures{"FUJIFILMCCD-RAW"sv, "IIRO"sv, "IIRS"sv,  "MMOR"sv,
                                  "IIU\0"sv,           "FOVb"sv, "\0MRM"sv, "II\x1A\0\0\0HEAP"sv};
  return has_brand(bytes, {"crx "}) ||
         std::ranges::any_of(signatures, [&](std::string_view start) { return bytes.starts_with(start); });
}

bool is_webp(std::string_view bytes) {
  return bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP";
}

bool is_pfm(std::string_view bytes) {
  return (bytes.starts_with("PF") || bytes.starts_with("Pf")) && bytes.find_first_of(" \t\r\n") == 2;
}

void decode_table(Reading& reading) { reading.picture.frame = decode_cube(reading.bytes); }

// Those without a signature come last.
constexpr std::array<Loader, 20> loaders{{
    {camera_format,
     ".dng .cr2 .cr3 .crw .nef .nrw .arw .sr2 .srf .raf .orf .rw2 .pef .srw .x3f .3fr .iiq .mrw .erf .kdc .dcr .mos "
     ".rwl ",
     is_camera_raw, open_camera_raw},
    {"AVIF", ".avif ", [](std::string_view b) { return has_brand(b, {"avif", "avis"}); }, open_avif},
    {"HEIC", ".heic .heif .hif ", [](std::string_view b) { return has_brand(b, {"heic", "heix", "mif1"}); }, open_heif},
    {"JPEG XL", ".jxl ",
     [](std::string_view b) { return b.starts_with("\xFF\x0A") || b.starts_with("\0\0\0\x0CJXL "sv); }, open_jxl},
    {"DDS", ".dds ", [](std::string_view b) { return b.starts_with("DDS |"); }, open_dds},
    {".npz", ".npz ", looks_like_npz, open_npz},
    {".safetensors", ".safetensors ", looks_like_safetensors, open_safetensors},
    {"PNG", ".png ", [](std::string_view b) { return b.starts_with(png_signature); }, whole<decode_png>},
    {"JPEG", ".jpg .jpeg ", [](std::string_view b) { return b.starts_with("\xFF\xD8\xFF"); }, whole<decode_jpeg>},
    {"TIFF", ".tif .tiff ", is_tiff, open_tiff},
    {"OpenEXR", ".exr ", [](std::string_view b) { return b.starts_with("v/1\x01"); }, open_exr},
    {"WebP", ".webp ", is_webp, open_webp},
    {".npy", ".npy ", [](std::string_view b) { return b.starts_with(npy_signature); }, open_npy},
    {".flo", ".flo ", [](std::string_view b) { return b.starts_with(flo_signature); }, whole<decode_flo>},
    {"Radiance HDR", ".hdr ", [](std::string_view b) { return b.starts_with("#?RADIANCE") || b.starts_with("#?RGBE"); },
     whole<decode_radiance>},
    {"BMP", ".bmp ", looks_like_bmp, whole<decode_bmp>},
    {"PNM", ".pbm .pgm .ppm .pnm ", looks_like_pnm, whole<decode_pnm>},
    {"PFM", ".pfm ", is_pfm, whole<decode_pfm>},
    {"TGA", ".tga ", looks_like_tga, whole<decode_tga>},
    {cube_format, "", looks_like_cube, whole<decode_table>},
}};

const Loader* loader_for(std::string_view bytes) {
  const auto* const found =
      std::ranges::find_if(loaders, [&](const Loader& loader) { return loader.recognises(bytes); });
  return found == loaders.end() ? nullptr : found;
}

/// The format that a name's extension stands for.
const Loader* loader_named(const std::string& extension) {
  const auto* const found = std::ranges::find_if(loaders, [&](const Loader& loader) {
    return extension.size() > 1 && loader.extensions.find(extension + ' ') != std::string_view::npos;
  });
  return found == loaders.end() ? nullptr : found;
}

[[noreturn]] void refuse_unknown(std::string_view start, const std::string& extension) {
  if (start.starts_with("\x80") || start.find("data.pkl") != std::string_view::npos) {
    if (std::ranges::count(std::array{".pt"sv, ".pth"sv, ".pkl"sv, ".ckpt"sv}, extension) > 0)
      throw Error("it is a pickle, which could run any code; save it as .npy or .safetensors");
  }
  if (const std::string_view format = foreign_format(start, extension); !format.empty())
    throw Error("it is a {} file, which texeltap does not read; convert it to PNG, TIFF or OpenEXR", format);
  if (const Loader* const named = loader_named(extension))
    throw Error("its name says {}, but it does not begin as such a file does, or as any other picture", named->format);
  throw Error("it is not a picture, array or video of a known format; for a dump of pixels, give --raw");
}

Frame upright(Frame frame, int orientation) {
  if (orientation >= 5 && orientation <= 8) frame = frame.transposed();
  if (orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7) frame = frame.flipped_x();
  if (orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8) frame = frame.flipped_y();
  return frame;
}

/// In the stored layout, with the file's own numbers beside it where f32 does not hold them.
Frame narrowed(const Frame& frame, const ReadOptions& options) {
  Frame stored = unpacked(frame);
  const auto rounds = [&](const Plane& plane) {
    const ArrayLayout layout{frame.as_planes().number,
                             {{frame.desc.height, plane.y_stride}, {frame.desc.width, plane.x_stride}}};
    return rounds_integers(layout, plane.first);
  };
  if (!options.rounds && (frame.number == Number::f64 ||
                          std::ranges::any_of(std::span(frame.planes).first(frame.desc.format.channels), rounds)))
    stored.exact = std::make_shared<Frame>(frame);
  return stored;
}

bool is_opaque(const ImageView& view) {
  return with_texel_type(view.desc.format, [&]<class Stored>(Stored) {
    for (int y = 0; y < view.desc.height; ++y) {
      for (const Stored& texel : std::span(view.row<Stored>(y), view.desc.width)) {
        if (texel.channel[Stored::channels - 1] != from_float<typename Stored::Channel>(1)) return false;
      }
    }
    return true;
  });
}

Colour colour_of(Reading& reading) {
  const ImageDesc& desc = reading.picture.frame.desc;
  if (reading.options.encoding) return *reading.options.encoding;
  if (reading.colour) return *reading.colour;
  try {
    if (!reading.profile.empty()) return colour_of_profile(reading.profile);
  } catch (const Error& error) {
    reading.picture.notes.push_back(fmt::format("its colour profile is not used, as {}", error.what()));
  }
  const bool data =
      is_float(desc.format.sample) || desc.lanes() == Lanes::pair || (desc.gray() && desc.format.sample != Sample::u8);
  return reading.colour_without_profile.value_or(data ? plain_data : Colour{});
}

}  // namespace

decltype(auto) PictureFile::naming_file(const auto& work) const try {
  return work();
} catch (const std::exception& error) {
  if (path_.empty()) throw;
  throw Error("cannot read {}: {}", path_.string(), message_of(error));
}

PictureFile::PictureFile(const Path& path, ReadOptions options)
    : path_(path), bytes_(ByteSource::open(path)), options_(options) {
  naming_file([&] { open(); });
}

PictureFile::PictureFile(std::string_view bytes, ReadOptions options)
    : bytes_(ByteSource::over(bytes)), options_(options) {
  open();
}

void PictureFile::open() {
  static constexpr Loader dump{"raw", "", nullptr, open_raw};
  if (bytes_->size() == 0) throw Error("the file is empty");
  const std::string start = bytes_->read(0, 512);
  const Loader* loader = options_.raw ? &dump : loader_for(start);
  if (loader == nullptr) loader = loader_for(bytes_->read(0, 1 << 16));  // A colour table may begin with long comments.
  if (loader == nullptr && lowercase_extension(path_) == cube_format)
    loader = &loaders.back();  // It says what is amiss.
  const bool named_raw = loader_named(lowercase_extension(path_)) == loaders.data();
  if (!options_.raw && is_tiff(start) && (named_raw || is_raw_in_tiff(*bytes_))) loader = loaders.data();
  if (loader == nullptr) refuse_unknown(start, lowercase_extension(path_));
  opened_.picture.format = loader->format;
  decode_ = loader->open(opened_);
}

Picture PictureFile::read(long long part, const DecoderMemory& memory) const {
  return naming_file([&] {
    if (part > 0 && header().format == "PNG" && is_animated_png(*bytes_))
      throw Error("an animated PNG is read whole, or with --index 0; to take other frames, apply it to a name with %d");
    if (const long long count = header().parts.count; part >= count)
      throw Error("it holds {} picture{}, so its last index is {}, not {}", count, count == 1 ? "" : "s", count - 1,
                  part);
    Reading reading = opened_;
    reading.memory = memory;
    decode_(reading, part);
    Picture& picture = reading.picture;
    picture.frame = upright(picture.frame, reading.orientation);
    if (!picture.frame.on_device) picture.frame = narrowed(picture.frame, options_);
    if (reading.orientation >= 5 && reading.orientation <= 8) {
      picture.metadata.dpi *= picture.metadata.pixel_aspect;
      picture.metadata.pixel_aspect = 1 / picture.metadata.pixel_aspect;
    }
    if (options_.alpha || picture.frame.desc.transparent())
      picture.frame = with_alpha(picture.frame, options_.alpha.value_or(picture.frame.desc.alpha));
    picture.frame.desc.colour = suited_to(colour_of(reading), picture.frame.desc.gray());
    return std::move(picture);
  });
}

Picture decode_picture(std::string_view bytes, const ReadOptions& options, const DecoderMemory& memory) {
  return PictureFile(bytes, options).read(options.index, memory);
}

Picture load_picture(const Path& path, const ReadOptions& options, const DecoderMemory& memory) {
  return PictureFile(path, options).read(options.index, memory);
}

Frame with_alpha(Frame frame, Alpha alpha) {
  const int channels = frame.desc.format.channels;
  if (alpha == Alpha::opaque && channels != 4)
    throw Error("--alpha padding needs four channels, and it is {}", name_of(frame.desc));
  if (alpha != Alpha::none && channels % 2 != 0)
    throw Error("--alpha needs two or four channels, and it is {}", name_of(frame.desc));
  frame.desc.alpha = alpha;
  if (alpha == Alpha::opaque) {
    frame.desc = frame.desc.with_channels(3);
    frame.planes[3] = {};
    frame.content = new_content_id();
    return frame.on_device ? frame : unpacked(frame);
  }
  if (const auto view = frame.as_view(); view && frame.desc.transparent() && is_opaque(*view))
    frame.desc.alpha = Alpha::opaque;
  return frame;
}

std::string_view format_of(std::string_view start) {
  const Loader* const loader = loader_for(start);
  return loader == nullptr ? "" : loader->format;
}

bool is_picture_file(const Path& path) {
  const std::string extension = lowercase_extension(path);
  if (loader_named(extension) != nullptr) return true;
  const std::string start = start_of_file(path);
  const std::string_view format = format_of(start);
  return format.empty() ? !foreign_format(start, extension).empty() : format != cube_format;
}

}  // namespace tt
