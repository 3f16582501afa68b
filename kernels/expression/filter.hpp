#pragma once

#include "kernels/filter_info.hpp"

namespace tt {

/// The key of the parameter that holds the expression.
inline constexpr std::string_view expression_key = "value";

/// The filter `expr` for one expression. After the text it has a number for each name that the language does not
/// define. Its `plan` takes an image, or `no_image`, for each of `Expression::names`. Throws a `UsageError`.
std::shared_ptr<const FilterInfo> expression_filter(const std::string& text = "c");

}  // namespace tt
