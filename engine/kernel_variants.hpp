#pragma once

#include <future>
#include <span>
#include <stop_token>

#include "engine/graph/stack.hpp"

namespace tt {

/// Builds of kernel files for other settings than their stages were built with. One thread uses it.
class KernelVariants {
 public:
  /// Compiles what these stacks will need, on all cores.
  void prepare(std::span<const Stack> stacks, const std::stop_token& stop);

  /// With each stage built as its values say. Throws the `Error` of one that does not compile.
  Stack built(Stack stack);

  /// The same stack with `guard=off` in each kernel file's stage, not yet built.
  static Stack unguarded(Stack stack);

 private:
  using Build = std::shared_future<std::shared_ptr<const FilterInfo>>;

  /// Null for a stage that needs none. It compiles when it is first asked for its result.
  const Build* build_for(const Stage& stage);

  std::map<std::pair<std::string, rtc::Target>, Build> builds_;
};

}  // namespace tt
