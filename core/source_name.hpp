#pragma once

#include <map>
#include <string>
#include <utility>

namespace tt {

/// A source as the user gives it: a path or a prefix, and the options that say how to read it, such as "raw".
/// media/ knows what they mean. Presets and settings only keep them.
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
