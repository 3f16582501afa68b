// Presets as JSON. docs/presets.md gives the format.
#pragma once

#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "core/source_name.hpp"
#include "engine/graph/stack.hpp"

namespace tt {

struct Preset {
  Stack stack;
  std::map<std::string, SourceName> inputs;

  /// What has to be loaded for the stack to run: the inputs that it mentions, and the files that its parameters name.
  std::map<std::string, SourceName> needed_inputs() const;

  bool operator==(const Preset&) const = default;
};

/// `folder` is where the text will be kept: files are named relative to it.
std::string to_json(const Preset& preset, const Path& folder);

/// The same, but `name_of` gives the text for each file: inputs, tables and kernels.
std::string to_json_naming(const Preset& preset, const std::function<std::string(const Path&)>& name_of);

/// Links are followed, as the system does when it meets "..".
Path relative_to(const Path& folder, const Path& file);

/// Throws an `Error` that names the cause.
Preset preset_from_json(std::string_view text, const Path& folder);

nlohmann::ordered_json to_json(const Value& value);

/// A source is a text, or an object with "source" and its options. A relative path is read from `folder`.
nlohmann::ordered_json to_json(const SourceName& source);
SourceName source_from_json(const nlohmann::ordered_json& json, const Path& folder);

std::vector<std::string> builtin_preset_names();
Preset builtin_preset(std::string_view name);

}  // namespace tt
