// Plans the pass that runs a user's filter.
#pragma once

#include "kernels/filter_info.hpp"
#include "kernels/user/program.hpp"

namespace tt {

/// Throws an `Error` if the filter's `result` or `block` makes no sense.
void check_declarations(const KernelProgram& program);

/// Implements `FilterInfo::plan` for a user's filter struct.
int plan_user_pass(const std::shared_ptr<const KernelProgram>& program, std::span<const ParamInfo> params,
                   PassList& passes, std::span<const Value> values, int image, std::span<const int> inputs);

}  // namespace tt
