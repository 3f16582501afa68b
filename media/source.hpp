// What the command line calls a SOURCE.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/format_table.hpp"
#include "media/picture.hpp"

namespace tt {

struct SourceSpec {
  enum class Kind : std::uint8_t { file, sample, pattern, scene };

  Kind kind = Kind::file;
  SourceName name;
  ReadOptions reading;
  std::string pattern;
  Size size{1280, 720};  ///< Of a pattern or the scene.

  /// A path, `sample:`, `pattern:NAME[:WxH]` or `scene:[WxH]`. An existing path beats a prefix. Throws a `UsageError`.
  static SourceSpec parse(const SourceName& name);

  /// A short name to show.
  std::string label() const;

  /// The scene has no picture, as GL draws it.
  Picture load(const Admit& admit = {}) const;

  /// Throws, with a word on how to use it, if what was loaded is a colour table.
  void refuse_table(const Picture& loaded) const;

  bool operator==(const SourceSpec&) const = default;
};

/// The pictures in a folder or of a %04d pattern, in natural order, or else just the source itself. Each gets the
/// options of `name`. Throws an `Error` if there are none.
std::vector<SourceSpec> list_sources(const SourceName& name);

/// Orders "a2" before "a10", and "a" beside "A".
bool naturally_less(std::string_view a, std::string_view b);

}  // namespace tt
