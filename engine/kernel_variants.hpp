#pragma once

#include <future>
#include <span>
#include <stop_token>

#include "engine/graph/stack.hpp"

namespace tt {

/// Whether this is the build setting `guard`. A kernel file with its own parameter of that name has no such setting.
inline bool is_guard_switch(const ParamInfo& param) {
  return param.of_build && std::string_view(param.spec.key) == "guard";
}

/// A cache of kernel files compiled with other settings than their stages' own builds. It is not thread-safe.
class KernelVariants {
 public:
  /// Compiles the variants that these stacks need, in parallel on all cores.
  void prepare(std::span<const Stack> stacks, const std::stop_token& stop);

  /// Returns the stack with each kernel file compiled for its stage's values. Throws the `Error` of any that fails to
  /// compile.
  Stack built(Stack stack);

  /// Returns the stack with `guard=off` in each kernel file's stage. Those stages are not recompiled yet.
  static Stack unguarded(Stack stack);

 private:
  using Build = std::shared_future<std::shared_ptr<const FilterInfo>>;

  /// Returns the stage's build, or null if it needs none. Compilation is deferred until the future is first read.
  const Build* build_for(const Stage& stage);

  std::map<std::pair<std::string, rtc::Target>, Build> builds_;
};

}  // namespace tt
