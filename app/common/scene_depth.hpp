#pragma once

#include <string_view>

namespace tt {

/// The input that a stack has beside its source while that is the scene.
inline constexpr std::string_view depth_input = "depth";

}  // namespace tt
