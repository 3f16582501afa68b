// A user's filter as a pass.
#pragma once

#include "kernels/filter_info.hpp"
#include "kernels/user/program.hpp"

namespace tt {

/// Throws an `Error` if the filter's `result` or `block` makes no sense.
void check_declarations(const KernelProgram& program);

/// As `FilterInfo::plan`.
int plan_user_pass(const std::shared_ptr<const KernelProgram>& program, std::span<const ParamInfo> params,
                   PassList& passes, std::span<const Value> values, int image, std::span<const int> inputs);

}  // namespace tt
