#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace tt {

/// Identifies an unsupported image format from a file's first bytes or its extension, and returns its name. Empty for
/// any other file.
inline std::string_view foreign_format(std::string_view start, const std::string& extension) {
  using namespace std::string_view_literals;
  struct Format {
    std::string_view name;
    std::string_view signature;
    std::string_view extensions;  ///< Each extension is followed by a space.
  };
  static constexpr std::array<Format, 17> formats{{
      {"JPEG 2000", "\0\0\0\x0CjP  "sv, ".jp2 .jpx .jpf "},
      {"JPEG 2000", "\xFF\x4F\xFF\x51", ".j2k .j2c "},
      {"JPEG XR", "II\xBC", ".jxr .wdp "},
      {"Photoshop", "8BPS", ".psd .psb "},
      {"GIMP", "gimp xcf", ".xcf "},
      {"DICOM", "", ".dcm .dicom "},
      {"FITS", "SIMPLE  =", ".fits .fit .fts "},
      {"DPX", "SDPX", ".dpx "},
      {"Cineon", "\x80\x2A\x5F\xD7", ".cin "},
      {"KTX", "\xABKTX ", ".ktx .ktx2 "},
      {"QOI", "qoif", ".qoi "},
      {"PAM", "P7\n", ".pam "},
      {"PCX", "", ".pcx "},
      {"SGI", "", ".sgi "},
      {"Sun raster", "\x59\xA6\x6A\x95", ".ras "},
      {"Windows icon", "", ".ico "},
      {"SVG", "", ".svg .svgz "},
  }};
  const auto* const found = std::ranges::find_if(formats, [&](const Format& format) {
    return (!format.signature.empty() && start.starts_with(format.signature)) ||
           (extension.size() > 1 && format.extensions.find(extension + ' ') != std::string_view::npos);
  });
  return found == formats.end() ? "" : found->name;
}

}  // namespace tt
