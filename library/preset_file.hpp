#pragma once

#include <optional>

#include "engine/graph/preset.hpp"

namespace tt {

/// Reads a JSON file, a screenshot that holds a preset or, where there is no such file, the built-in of that name.
Preset load_preset(const Path& path);

/// The same for a file that may be a plain picture instead, which gives nothing.
std::optional<Preset> preset_in_file(const Path& path);

}  // namespace tt
