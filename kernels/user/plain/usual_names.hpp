// What people usually call a kernel's parameters. Case, underscores and dots do not count.
#pragma once

#include <optional>

#include "kernels/user/plain/kernel.hpp"

namespace tt::rtc {

/// `pitch` is only a candidate, as a step or a stride may be one of an algorithm's.
ScalarRole role_by_name(std::string_view name, bool is_float);

bool is_certainly_pitch(std::string_view name);
bool names_output(std::string_view name);
bool names_input(std::string_view name);
bool names_blue_first(std::string_view name);

/// For "gray", "rgb" and "rgba".
std::optional<int> channels_by_name(std::string_view name);

/// How well a macro's name suits the block's length along that axis: 0 for not at all, and more for better.
int suits_block(std::string_view name, int axis);

}  // namespace tt::rtc
