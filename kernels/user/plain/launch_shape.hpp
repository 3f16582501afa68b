#pragma once

#include "kernels/user/plain/binding.hpp"
#include "kernels/user/plain/footprint.hpp"

namespace tt::rtc {

/// Chooses a plain kernel's launch configuration (block, grid and dynamic shared memory) and its texture sampling.
class LaunchShape {
 public:
  LaunchShape(const CompiledPlain& compiled, PlainKernel& kernel, BuildOptions& options);

  /// Chooses the block size. Call it once the kernel's scalars have their default roles.
  void choose_block();

  /// Chooses the grid size. Call it once all parameters are bound.
  void choose_grid(const TrialLaunch& trial, bool transposed);

 private:
  std::array<int, 3> usual_block() const;
  bool names_variable(const std::function<bool(const ptx::Variable&)>& wanted) const;
  void find_fixed_size();
  void choose_sampling();

  const CompiledPlain& in_;
  PlainKernel& kernel_;
  BuildOptions& options_;
  std::vector<const ptx::Function*> functions_;
};

}  // namespace tt::rtc
