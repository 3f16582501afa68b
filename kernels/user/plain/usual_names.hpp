// Heuristics based on the conventional names of kernel parameters. Case, underscores and dots are ignored.
#pragma once

#include <optional>

#include "kernels/user/plain/kernel.hpp"

namespace tt::rtc {

/// Guesses a scalar's role. `pitch` is only a candidate, as a "step" or "stride" may be an algorithm's parameter.
ScalarRole role_by_name(std::string_view name, bool is_float);

bool is_certainly_pitch(std::string_view name);
bool names_output(std::string_view name);
bool names_input(std::string_view name);
bool names_blue_first(std::string_view name);

/// The channel count that a name implies if it says "gray", "rgb" or "rgba".
std::optional<int> channels_by_name(std::string_view name);

/// Scores a macro's name as the block size along `axis`: 0 for no match, and higher for a better match.
int suits_block(std::string_view name, int axis);

}  // namespace tt::rtc
