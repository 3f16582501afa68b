#pragma once

#include "kernels/user/build_options.hpp"
#include "kernels/user/plain/kernel.hpp"
#include "kernels/user/plain/unit.hpp"
#include "kernels/user/ptx/module.hpp"

namespace tt::rtc {

/// Everything that is known about a plain kernel (ordinary CUDA) once it has been compiled.
struct CompiledPlain {
  const Outline& outline;
  const Declaration& kernel;
  const HostCode& host;
  const DeviceCode& device;
  const std::vector<LeafName>& leaves;
  const ptx::Module& module;
  const ptx::Function& entry;
  const std::map<std::string, std::string>& symbols;  ///< Maps the constants' qualified names to their symbols.
};

/// Infers what each kernel parameter is bound to, and the launch configuration. Each decision becomes a parameter in
/// `options`, where the user can override it. Whatever cannot be inferred is recorded there as a question.
PlainKernel bind(const CompiledPlain& compiled, BuildOptions& options);

}  // namespace tt::rtc
