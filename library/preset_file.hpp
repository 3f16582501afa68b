#pragma once

#include <optional>

#include "engine/graph/preset.hpp"

namespace tt {

/// Loads a preset from a JSON file or from a screenshot that embeds one. If there is no such file, it loads the
/// built-in preset of that name.
Preset load_preset(const Path& path);

/// Loads a preset from a JSON file or a screenshot. Returns nothing for an image that embeds no preset.
std::optional<Preset> preset_in_file(const Path& path);

/// A preset in the form that is embedded in an image saved in `folder`. Images get shared, so this form reveals no path
/// outside that folder.
class PresetInPicture {
 public:
  PresetInPicture(const Preset& preset, const Path& folder);

  /// The JSON to embed. A file outside the folder appears by its file name only.
  const std::string& text() const { return text_; }

  /// Records the full paths of the outside files in the user's state folder, so that they are found when this user
  /// opens an image with the bytes `picture`.
  void remember(std::string_view picture) const;

 private:
  std::string text_;
  std::string with_folders_;
};

}  // namespace tt
