#include "library/preset_file.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "media/codecs/codecs.hpp"
#include "media/image_file.hpp"

namespace tt {

std::optional<Preset> preset_in_file(const Path& path) {
  const std::string bytes = read_file(path);
  const std::string_view format = format_of(std::string_view(bytes).substr(0, 32));
  if (!format.empty() && format != "PNG") return std::nullopt;
  try {
    const auto text = format.empty() ? bytes : preset_in_png(bytes);
    if (!text) return std::nullopt;
    return preset_from_json(*text, path.parent_path());
  } catch (const Error& error) {
    throw Error("cannot read {}: {}", path.string(), error.what());
  }
}

Preset load_preset(const Path& path) {
  const std::vector<std::string> builtins = builtin_preset_names();
  if (std::error_code unreadable; !std::filesystem::exists(path, unreadable)) {
    if (std::ranges::count(builtins, path.string()) > 0) return builtin_preset(path.string());
    if (!path.has_extension() && !path.has_parent_path()) {
      throw Error("no file or built-in preset is called '{}'; {}", path.string(), suggest(path.string(), builtins));
    }
  }
  if (auto preset = preset_in_file(path)) return *preset;
  throw Error("{} holds no preset; of pictures, only texeltap's own screenshots do", path.string());
}

}  // namespace tt
