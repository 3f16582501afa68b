#pragma once

#include <functional>
#include <optional>

#include "kernels/user/tokens.hpp"

namespace tt::rtc {

/// A whole one divides as C's integers do.
struct Quantity {
  double value = 0;
  bool whole = false;
};

/// Gives the value of a name such as "width" or "block.x".
using Lookup = std::function<std::optional<Quantity>(const std::string& name)>;

/// Numbers and names with `+ - * / % << >>`, brackets, casts, `sizeof` of CUDA's types, `ceil`, `floor`, `min` and
/// `max`. Anything else gives nothing.
std::optional<Quantity> evaluate(Tokens expression, const Lookup& lookup);

/// The bytes and the lanes of a type such as "unsigned char" or "float4".
std::optional<std::pair<int, int>> size_of_builtin(std::string_view type);

}  // namespace tt::rtc
