#pragma once

#include <mutex>

#include "kernels/backend.hpp"
#include "kernels/cuda/module.hpp"
#include "kernels/user/program.hpp"
#include "kernels/user/running.hpp"

namespace tt::cuda {

/// Device memory from the back end's pool, with undefined contents.
class PooledBytes {
 public:
  PooledBytes(Backend& backend, long long size);

  unsigned char* data() const { return image_->view.data; }
  const std::shared_ptr<Image>& image() const { return image_; }

 private:
  std::shared_ptr<Image> image_;
};

/// One run of a user stage's launches. Unlike any other pass, it synchronises with the GPU before and after. That costs
/// some microseconds, but it retrieves the guard's verdict and any printf output, and attributes an unguarded fault to
/// the right file.
///
/// It has exclusive use of the program's module, because the guard's table and the kernel's constants are variables of
/// that module.
class KernelRun {
 public:
  KernelRun(const KernelProgram& program, Backend& backend);

  /// All the memory that the launches may access.
  std::vector<ptx::Grant> grants;

  const Module& module() const { return loaded_->module; }

  /// Queues a kernel. Launches that are not `timed` must come before all those that are.
  void launch(const std::string& entry, dim3 grid, dim3 block, int shared_bytes,
              std::vector<std::vector<unsigned char>> arguments, bool timed = true);

  /// Waits for the launches. The report's kernel statistics are those of the first timed kernel.
  KernelReport finish();

 private:
  struct Loaded {
    explicit Loaded(const std::string& code) : module(code) {}
    Module module;
    std::mutex in_use;
  };

  const KernelProgram& program_;
  Backend& backend_;
  std::shared_ptr<Loaded> loaded_;
  std::unique_lock<std::mutex> lock_;
  std::unique_ptr<Stopwatch> watch_;
  std::optional<RunningKernel> running_;
  std::vector<unsigned char> table_;
  std::vector<std::vector<unsigned char>> arguments_;
  KernelReport report_;
};

}  // namespace tt::cuda
