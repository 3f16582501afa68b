#include "media/image_file.hpp"

#include <array>

#include "core/error.hpp"
#include "core/format_table.hpp"
#include "core/texel.hpp"
#include "media/codecs.hpp"

namespace tt {
namespace {

struct Loader {
  std::string_view signature;
  Frame (*decode)(std::string_view);
};

constexpr std::array loaders{Loader{png_signature, decode_png}, Loader{jpeg_signature, decode_jpeg},
                             Loader{npy_signature, decode_npy}};

/// Two channels of data become red and green, as the window shows them.
ImageDesc picture_desc(const ImageDesc& from, FileType type, std::optional<Sample> depth) {
  const bool deep = type == FileType::png && depth.value_or(from.format.sample) != Sample::u8;
  ImageDesc desc = from.with_sample(deep ? Sample::u16 : Sample::u8);
  desc.linear = false;
  if (desc.alpha == Alpha::premultiplied) desc.alpha = Alpha::straight;
  if (type == FileType::jpeg) return desc.with_channels(desc.lanes() <= Lanes::gray_alpha ? 1 : 3);
  return desc.lanes() == Lanes::pair ? desc.with_channels(3) : desc;
}

Rgba as_shown(Rgba c, const ImageDesc& desc) {
  if (desc.alpha == Alpha::premultiplied && c.a > 0) c = scale_rgb(c, 1 / c.a);
  return desc.linear ? Rgba{linear_to_srgb(c.r), linear_to_srgb(c.g), linear_to_srgb(c.b), c.a} : c;
}

Frame converted(const Frame& frame, const ImageDesc& desc, std::vector<std::string>& losses) {
  if (frame.desc == desc) return frame;
  const ImageView from = frame.view();
  Frame result = Frame::allocate(desc);
  const ImageView to = result.view();
  const auto fits = [](float v) { return v > -0.002F && v < 1.002F; };  // Within half an 8-bit level.
  long long clipped = 0;
  std::vector<Rgba> row(desc.width);
  for (int y = 0; y < desc.height; ++y) {
    with_texel_type(from.desc.format, [&]<class Stored>(Stored) {
      for (int x = 0; x < desc.width; ++x)
        row[x] = as_shown(decode(from.row<Stored>(y)[x], from.desc.lanes()), from.desc);
    });
    for (const Rgba c : row) clipped += fits(c.r) && fits(c.g) && fits(c.b) && fits(c.a) ? 0 : 1;
    with_texel_type(desc.format, [&]<class Stored>(Stored) {
      for (int x = 0; x < desc.width; ++x) to.row<Stored>(y)[x] = encode<Stored>(row[x], desc.lanes());
    });
  }
  if (clipped > 0) losses.push_back(fmt::format("{} pixels outside 0..1 were clipped; .npy would keep them", clipped));
  return result;
}

}  // namespace

Frame decode_image(std::string_view bytes) {
  for (const Loader& loader : loaders) {
    if (bytes.starts_with(loader.signature)) return loader.decode(bytes);
  }
  throw Error("{}", bytes.empty() ? "the file is empty" : "it is not a PNG, JPEG or .npy file");
}

Frame load_image(const Path& path, Frame (*decode)(std::string_view)) {
  const std::string bytes = read_file(path);
  try {
    return decode(bytes);
  } catch (const std::exception& error) {
    throw Error("cannot read {}: {}", path.string(), message_of(error));
  }
}

FileType file_type_for(const Path& path, std::optional<Sample> depth) {
  const std::string extension = lowercase_extension(path);
  if (extension == ".npy") return FileType::npy;
  if (extension != ".png" && extension != ".jpg" && extension != ".jpeg") {
    throw UsageError("cannot tell a format from the name {}; end it with .png, .jpg or .npy", path.string());
  }
  const FileType type = extension == ".png" ? FileType::png : FileType::jpeg;
  if (depth && *depth > (type == FileType::png ? Sample::u16 : Sample::u8)) {
    throw UsageError("a {} file cannot hold {}; write .npy, or choose another --depth", extension, name_of(*depth));
  }
  return type;
}

Encoded encode_image(const Frame& frame, FileType type, const SaveOptions& options) {
  if (type == FileType::npy) return {encode_npy(frame), {}};
  Encoded encoded;
  const Frame picture = converted(unpacked(frame), picture_desc(frame.desc, type, options.depth), encoded.losses);
  if (type == FileType::jpeg && (frame.desc.transparent() || frame.desc.lanes() == Lanes::four)) {
    encoded.losses.emplace_back("JPEG has no alpha, so the last channel was left out");
  }
  encoded.bytes = type == FileType::png ? encode_png(picture, options.preset) : encode_jpeg(picture);
  return encoded;
}

}  // namespace tt
