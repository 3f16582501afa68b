// Presets as JSON. docs/presets.md gives the format.
#pragma once

#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/platform/files.hpp"
#include "core/source_name.hpp"
#include "engine/graph/stack.hpp"

namespace tt {

struct Preset {
  Stack stack;
  std::map<std::string, SourceName> inputs;

  /// Returns what must be loaded to run the stack: the inputs that it refers to, and the files that its parameters
  /// name.
  std::map<std::string, SourceName> needed_inputs() const;

  bool operator==(const Preset&) const = default;
};

/// Serialises a preset. File paths are written relative to `folder`, where the JSON will be saved.
std::string to_json(const Preset& preset, const Path& folder);

/// Serialises a preset, calling `name_of` for the text of each file path: inputs, LUTs and kernel files.
std::string to_json_naming(const Preset& preset, const std::function<std::string(const Path&)>& name_of);

/// Returns the path of `file` relative to `folder`. Symbolic links are resolved, as the system does for "..".
Path relative_to(const Path& folder, const Path& file);

/// Parses a preset whose paths are relative to `folder`. Throws an `Error` that names the cause.
Preset preset_from_json(std::string_view text, const Path& folder);

nlohmann::ordered_json to_json(const Value& value);

/// In JSON, a source is a string, or an object with "source" and its read options. When parsing, a relative path is
/// resolved against `folder`.
nlohmann::ordered_json to_json(const SourceName& source);
SourceName source_from_json(const nlohmann::ordered_json& json, const Path& folder);

std::vector<std::string> builtin_preset_names();
Preset builtin_preset(std::string_view name);

}  // namespace tt
