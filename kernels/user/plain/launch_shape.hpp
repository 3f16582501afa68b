#pragma once

#include "kernels/user/plain/binding.hpp"
#include "kernels/user/plain/footprint.hpp"

namespace tt::rtc {

/// Decides a plain kernel's block, grid, dynamic shared memory and sampling.
class LaunchShape {
 public:
  LaunchShape(const CompiledPlain& compiled, PlainKernel& kernel, BuildOptions& options);

  /// Once its scalars have their usual roles.
  void choose_block();

  /// Once all is bound.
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
