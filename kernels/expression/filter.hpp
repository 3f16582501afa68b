#pragma once

#include "kernels/filter_info.hpp"

namespace tt {

/// The key of the parameter that holds the expression.
inline constexpr std::string_view expression_key = "value";

/// Makes the `expr` filter for one expression. Its parameters are the text, then a number for each name that the
/// language does not define. Its `plan` takes an image, or `no_image`, for each of `Expression::names`. Throws a
/// `UsageError`.
std::shared_ptr<const FilterInfo> expression_filter(const std::string& text = "c");

}  // namespace tt
