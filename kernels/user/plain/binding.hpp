#pragma once

#include "kernels/user/build_options.hpp"
#include "kernels/user/plain/kernel.hpp"
#include "kernels/user/plain/unit.hpp"
#include "kernels/user/ptx/module.hpp"

namespace tt::rtc {

/// All that is known of a plain kernel once it has been compiled.
struct CompiledPlain {
  const Outline& outline;
  const Declaration& kernel;
  const HostCode& host;
  const DeviceCode& device;
  const std::vector<LeafName>& leaves;
  const ptx::Module& module;
  const ptx::Function& entry;
  const std::map<std::string, std::string>& symbols;  ///< Those of its constants, by their qualified names.
};

/// Decides what each parameter gets, and how the kernel is launched. Each decision becomes one of the `options`, which
/// can overrule it, and what cannot be decided is asked there.
PlainKernel bind(const CompiledPlain& compiled, BuildOptions& options);

}  // namespace tt::rtc
