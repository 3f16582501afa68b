#include "library/preset_file.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/platform/code_cache.hpp"
#include "media/codecs/codecs.hpp"
#include "media/image_file.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;

Path note_on(std::string_view picture) { return state_folder() / "pictures" / (hash_of(picture) + ".json"); }

std::optional<std::string> preset_of_picture(const std::string& png) {
  const std::optional<std::string> held = preset_in_png(png);
  std::error_code unreadable;
  return held && fs::exists(note_on(png), unreadable) ? read_file(note_on(png)) : held;
}

}  // namespace

PresetInPicture::PresetInPicture(const Preset& preset, const Path& folder) {
  const auto naming_outsiders = [&](const auto& name_of) {
    return to_json_naming(preset, [&](const Path& file) -> std::string {
      const Path relative = relative_to(folder, file);
      const bool outside = relative.is_absolute() || *relative.begin() == "..";
      return outside ? name_of(real_path(file.parent_path()) / file.filename()) : relative.string();
    });
  };
  with_folders_ = naming_outsiders([](const Path& file) { return file.string(); });

  // Each gets a name that nothing else in the folder has, or another file would be taken for it.
  std::map<std::string, Path> taken;
  text_ = naming_outsiders([&](const Path& file) {
    std::string name = file.filename().string();
    std::error_code unreadable;
    for (int number = 2; fs::exists(folder / name, unreadable) || taken.try_emplace(name, file).first->second != file;
         ++number)
      name = fmt::format("{}-{}", number, file.filename().string());
    return name;
  });
}

void PresetInPicture::remember(std::string_view picture) const {
  if (with_folders_ == text_ || format_of(picture.substr(0, 32)) != "PNG") return;
  const Path note = note_on(picture);
  std::error_code named_by_write_file;
  fs::create_directories(note.parent_path(), named_by_write_file);
  write_file(note, with_folders_);
}

std::optional<Preset> preset_in_file(const Path& path) {
  const std::string bytes = read_file(path);
  const std::string_view format = format_of(std::string_view(bytes).substr(0, 32));
  if (!format.empty() && format != "PNG") return std::nullopt;
  try {
    const auto text = format.empty() ? bytes : preset_of_picture(bytes);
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
