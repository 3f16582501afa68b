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

/// One run of a stage's launches. Unlike any other pass it is waited for, before and after. That costs some
/// microseconds, and is what brings back the guard's verdict and what was printed, and puts an unguarded fault down to
/// the right file.
///
/// It has the program's module to itself, as the guard's table and the kernel's constants are that module's variables.
class KernelRun {
 public:
  KernelRun(const KernelProgram& program, Backend& backend);

  /// All that its launches may touch.
  std::vector<ptx::Grant> grants;

  const Module& module() const { return loaded_->module; }

  /// One that is not `timed` goes before all that are.
  void launch(const std::string& entry, dim3 grid, dim3 block, int shared_bytes,
              std::vector<std::vector<unsigned char>> arguments, bool timed = true);

  /// Waits for them. The figures are those of the first timed kernel.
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
