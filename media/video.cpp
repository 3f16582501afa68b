#include "media/video.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "media/image_file.hpp"

namespace tt {
namespace {

constexpr std::array written_extensions{".mp4", ".mov", ".mkv", ".webm"};
constexpr std::array other_extensions{".m4v", ".avi",   ".ts",  ".mts", ".m2ts", ".mpg", ".mpeg", ".wmv",
                                      ".flv", ".ogv",   ".mxf", ".3gp", ".h264", ".264", ".h265", ".hevc",
                                      ".ivf", ".mjpeg", ".y4m", ".gif", ".m3u8", ".vob", ".asf"};

bool starts_like_video(std::string_view start) {
  constexpr std::array signatures{"\x1A\x45\xDF\xA3", "YUV4MPEG2", "GIF8", "FLV\1", "DKIF", "\x30\x26\xB2\x75"};
  if (start.size() < 12) return false;
  const std::string_view brand = start.substr(8, 4);
  const bool movie_brand = brand.starts_with("iso") || brand.starts_with("mp4") || brand == "qt  " || brand == "M4V ";
  return (start.substr(4, 4) == "ftyp" && movie_brand) || (start.starts_with("RIFF") && brand == "AVI ") ||
         std::ranges::any_of(signatures, [&](const char* signature) { return start.starts_with(signature); });
}

const VideoModule* load_module() {
  const Path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  Path file = folder / TEXELTAP_VIDEO_MODULE;  // In a build.
  if (!std::filesystem::exists(file)) file = folder / TEXELTAP_LIB_FROM_BIN / "texeltap" / TEXELTAP_VIDEO_MODULE;
  void* const library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  const void* const module = library != nullptr ? dlsym(library, "texeltap_video_module") : nullptr;
  if (module == nullptr) throw Error("video needs FFmpeg's libraries and texeltap's module for them: {}", dlerror());
  return static_cast<const VideoModule*>(module);
}

}  // namespace

const VideoModule& video_module() {
  static const VideoModule* const module = load_module();
  return *module;
}

bool is_video_file(const Path& path) {
  const std::string start = start_of_file(path);
  if (!format_of(start).empty()) return false;
  return starts_like_video(start) || is_video_name(path) ||
         std::ranges::count(other_extensions, lowercase_extension(path)) > 0;
}

bool is_video_name(const Path& path) { return std::ranges::count(written_extensions, lowercase_extension(path)) > 0; }

}  // namespace tt
