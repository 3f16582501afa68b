#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace tt {

/// Converts ASCII letters to lower case, and leaves all other bytes as they are.
inline std::string lowercase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return lower;
}

}  // namespace tt
