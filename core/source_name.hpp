#pragma once

#include <map>
#include <string>
#include <utility>

namespace tt {

/// A source as the user specifies it: a path or a prefix such as `scene:`, with read options such as "raw". media/
/// interprets them. Presets and settings only store them.
struct SourceName {
  using Options = std::map<std::string, std::string>;

  SourceName() = default;
  SourceName(std::string text, Options options = {}) : text(std::move(text)), options(std::move(options)) {}
  SourceName(const char* text) : text(text) {}

  std::string text;
  Options options;

  auto operator<=>(const SourceName&) const = default;
};

}  // namespace tt
