// Rewrites PTX so that it cannot fault. docs/architecture.md gives the method.
#pragma once

#include "kernels/user/ptx/guard_plan.hpp"

namespace tt::ptx {

struct Guarded {
  std::string text;
  GuardPlan plan;
};

enum class GuardMode : std::uint8_t {
  usual,
  verdict_only  ///< Omits every checked access, so that invalid addresses can be tested with no risk.
};

/// Adds the guard's checks to `entries` and the functions that they call, and drops all other functions. For code that
/// it cannot guard, throws an `Error` that starts with `FILE:LINE:`, or with `file` if the line is unknown.
Guarded guard(const Module& module, const std::vector<std::string>& entries, const std::string& file,
              GuardMode mode = GuardMode::usual);

/// The entries and all the functions that they call, with callees before their callers.
std::vector<const Function*> reached_from(const Module& module, const std::vector<std::string>& entries,
                                          const std::string& file);

}  // namespace tt::ptx
