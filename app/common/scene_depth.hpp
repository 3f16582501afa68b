#pragma once

#include <string_view>

namespace tt {

/// The name of the depth input that a stack gets in addition to its source, when the source is the scene.
inline constexpr std::string_view depth_input = "depth";

}  // namespace tt
