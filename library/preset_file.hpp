#pragma once

#include <optional>

#include "engine/graph/preset.hpp"

namespace tt {

/// Reads a JSON file, a screenshot that holds a preset or, where there is no such file, the built-in of that name.
Preset load_preset(const Path& path);

/// The same for a file that may be a plain picture instead, which gives nothing.
std::optional<Preset> preset_in_file(const Path& path);

/// A preset as a picture in `folder` holds it. Pictures get passed on, so it names no folder outside that one.
class PresetInPicture {
 public:
  PresetInPicture(const Preset& preset, const Path& folder);

  /// It has only the name of a file that lies outside.
  const std::string& text() const { return text_; }

  /// Notes in the user's state folder where such files are, for when this user opens a picture of these bytes.
  void remember(std::string_view picture) const;

 private:
  std::string text_;
  std::string with_folders_;
};

}  // namespace tt
