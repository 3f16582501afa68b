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
  verdict_only  ///< Every tested access is left out, so that wild addresses can be tried with no risk.
};

/// Keeps only those entries, and what they call. What it cannot cover is an `Error` that starts with `FILE:LINE:`,
/// where `file` stands in if there is no line.
Guarded guard(const Module& module, const std::vector<std::string>& entries, const std::string& file,
              GuardMode mode = GuardMode::usual);

/// The entry and all that it calls, with each function after those that it calls.
std::vector<const Function*> reached_from(const Module& module, const std::vector<std::string>& entries,
                                          const std::string& file);

}  // namespace tt::ptx
