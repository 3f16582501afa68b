#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/pixels/frame.hpp"

namespace tt {

std::vector<std::string> pattern_names();

/// Generates a deterministic test pattern in rgb8. Throws a `UsageError` for an unknown name.
Frame make_pattern(std::string_view name, int width, int height);

}  // namespace tt
