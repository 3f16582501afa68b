#pragma once

#include <functional>
#include <optional>

#include "kernels/user/tokens.hpp"

namespace tt::rtc {

/// A number in a constant expression. If `whole` is set it is an integer, and division truncates as in C.
struct Quantity {
  double value = 0;
  bool whole = false;
};

/// Gives the value of a name such as "width" or "block.x".
using Lookup = std::function<std::optional<Quantity>(const std::string& name)>;

/// Evaluates an expression of numbers and names with `+ - * / % << >>`, parentheses, casts, `sizeof` of CUDA's types,
/// `ceil`, `floor`, `min` and `max`. Returns `std::nullopt` for anything else.
std::optional<Quantity> evaluate(Tokens expression, const Lookup& lookup);

/// The size in bytes and the number of components of a type such as "unsigned char" or "float4".
std::optional<std::pair<int, int>> size_of_builtin(std::string_view type);

}  // namespace tt::rtc
