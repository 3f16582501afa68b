// What the command line calls a SOURCE.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/frame.hpp"

namespace tt {

struct Size {
  int width = 0;
  int height = 0;
  bool operator==(const Size&) const = default;
};

/// Reads "1280x720". Throws a `UsageError`.
Size parse_size(std::string_view text);

struct SourceSpec {
  enum class Kind : std::uint8_t { file, sample, pattern, scene };

  Kind kind = Kind::file;
  std::string text;  ///< As it was given.
  std::string pattern;
  Size size{1280, 720};  ///< Of a pattern or the scene.

  /// A path, `sample:`, `pattern:NAME[:WxH]` or `scene:[WxH]`. An existing path beats a prefix. Throws a `UsageError`.
  static SourceSpec parse(const std::string& text);

  /// A short name to show.
  std::string label() const;

  /// The picture, in the stored layout. The scene has none, as GL draws it.
  Frame load() const;

  bool operator==(const SourceSpec&) const = default;
};

}  // namespace tt
