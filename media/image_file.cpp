#include "media/image_file.hpp"

#include <algorithm>
#include <array>

#include "core/texel.hpp"
#include "media/codecs/codecs.hpp"

namespace tt {
namespace {

using namespace std::string_view_literals;

struct Loader {
  std::string_view format;
  std::string_view extensions;  ///< Each with a space after it.
  bool (*recognises)(std::string_view);
  void (*decode)(Reading&);
};

bool is_tiff(std::string_view bytes) {
  return std::ranges::count(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, bytes.substr(0, 4)) > 0;
}

bool is_webp(std::string_view bytes) {
  return bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP";
}

bool is_pfm(std::string_view bytes) {
  return (bytes.starts_with("PF") || bytes.starts_with("Pf")) && bytes.find_first_of(" \t\r\n") == 2;
}

void decode_table(Reading& reading) { reading.picture.frame = decode_cube(reading.bytes); }

// Those without a signature come last.
constexpr std::array<Loader, 13> loaders{{
    {"PNG", ".png ", [](std::string_view b) { return b.starts_with(png_signature); }, decode_png},
    {"JPEG", ".jpg .jpeg ", [](std::string_view b) { return b.starts_with("\xFF\xD8\xFF"); }, decode_jpeg},
    {"TIFF", ".tif .tiff ", is_tiff, decode_tiff},
    {"OpenEXR", ".exr ", [](std::string_view b) { return b.starts_with("v/1\x01"); }, decode_exr},
    {"WebP", ".webp ", is_webp, decode_webp},
    {".npy", ".npy ", [](std::string_view b) { return b.starts_with(npy_signature); }, decode_npy},
    {".flo", ".flo ", [](std::string_view b) { return b.starts_with(flo_signature); }, decode_flo},
    {"Radiance HDR", ".hdr ", [](std::string_view b) { return b.starts_with("#?RADIANCE") || b.starts_with("#?RGBE"); },
     decode_radiance},
    {"BMP", ".bmp ", looks_like_bmp, decode_bmp},
    {"PNM", ".pbm .pgm .ppm .pnm ", looks_like_pnm, decode_pnm},
    {"PFM", ".pfm ", is_pfm, decode_pfm},
    {"TGA", ".tga ", looks_like_tga, decode_tga},
    {cube_format, "", looks_like_cube, decode_table},
}};

const Loader* loader_for(std::string_view bytes) {
  const auto* const found =
      std::ranges::find_if(loaders, [&](const Loader& loader) { return loader.recognises(bytes); });
  return found == loaders.end() ? nullptr : found;
}

Frame upright(Frame frame, int orientation) {
  if (orientation >= 5 && orientation <= 8) frame = frame.transposed();
  if (orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7) frame = frame.flipped_x();
  if (orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8) frame = frame.flipped_y();
  return unpacked(frame);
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

void settle_alpha(Frame& frame, std::optional<Alpha> asked) {
  if (asked.value_or(Alpha::none) != Alpha::none && frame.desc.format.channels % 2 != 0)
    throw Error("--alpha needs two or four channels, and it is {}", name_of(frame.desc));
  frame.desc.alpha = asked.value_or(frame.desc.alpha);
  if (frame.desc.transparent() && is_opaque(frame.view())) frame.desc.alpha = Alpha::opaque;
}

void take_profile(Picture& picture, std::string bytes) {
  try {
    picture.profile = std::make_shared<Profile>(std::move(bytes));
  } catch (const Error& error) {
    picture.notes.push_back(fmt::format("its colour profile is not used, as {}", error.what()));
  }
}

Picture decode_with(const Loader* loader, std::string_view bytes, const ReadOptions& options, const Admit& admit) {
  if (bytes.empty()) throw Error("the file is empty");
  Reading reading{bytes, options, admit};
  Picture& picture = reading.picture;
  if (options.raw) {
    picture.format = "raw";
    decode_raw(reading, *options.raw);
  } else if (loader != nullptr) {
    picture.format = loader->format;
    loader->decode(reading);
  } else {
    throw Error(
        "it is not a PNG, JPEG, TIFF, OpenEXR, WebP, BMP, TGA, Radiance HDR, PNM, PFM, .flo or .npy file, or a video; "
        "for a dump "
        "of pixels, give --raw");
  }
  if (!picture.part_name) reading.choose_numbered(1, "picture");
  picture.frame = upright(picture.frame, reading.orientation);
  settle_alpha(picture.frame, options.alpha);
  if (!reading.profile.empty()) take_profile(picture, std::move(reading.profile));
  return std::move(picture);
}

}  // namespace

Picture decode_picture(std::string_view bytes, const ReadOptions& options, const Admit& admit) {
  return decode_with(loader_for(bytes), bytes, options, admit);
}

Picture load_picture(const Path& path, const ReadOptions& options, const Admit& admit) {
  if (std::error_code unknown; admit && std::filesystem::is_regular_file(path, unknown))
    admit(static_cast<long long>(std::filesystem::file_size(path)));
  const std::string bytes = read_file(path);
  const Loader* loader = loader_for(bytes);
  if (loader == nullptr && lowercase_extension(path) == cube_format)
    loader = &loaders.back();  // It says what is amiss.
  try {
    return decode_with(loader, bytes, options, admit);
  } catch (const std::exception& error) {
    throw Error("cannot read {}: {}", path.string(), message_of(error));
  }
}

std::string_view format_of(std::string_view start) {
  const Loader* const loader = loader_for(start);
  return loader == nullptr ? "" : loader->format;
}

bool is_picture_file(const Path& path) {
  const std::string extension = lowercase_extension(path) + ' ';
  const auto lists = [&](const Loader& loader) { return loader.extensions.find(extension) != std::string_view::npos; };
  if (extension.size() > 1 && std::ranges::any_of(loaders, lists)) return true;
  const std::string_view format = format_of(start_of_file(path));
  return !format.empty() && format != cube_format;
}

}  // namespace tt
