#include "kernels/cuda/user/kernel_run.hpp"

#include <cstdio>

#include "core/error.hpp"

namespace tt::cuda {

PooledBytes::PooledBytes(Backend& backend, long long size)
    : image_(backend.acquire(desc_for_bytes(size), Backing::linear)) {}

KernelRun::KernelRun(const KernelProgram& program, Backend& backend)
    : program_(program), backend_(backend), watch_(backend.make_stopwatch()) {
  if (program.target.capability == 0) throw Error("{} was compiled for the CPU", program.file.string());
  loaded_ = std::static_pointer_cast<Loaded>(
      program.loaded(current_device(), [&] { return std::make_shared<Loaded>(program.compiled.code); }));
  lock_ = std::unique_lock(loaded_->in_use);
  if (program.compiled.guard) module().clear(ptx::GuardPlan::verdict_symbol, backend.stream());
  for (const std::size_t mark : {0, 1}) watch_->mark(mark);  // Makes its events, outside the timed part.
}

void KernelRun::launch(const std::string& entry, dim3 grid, dim3 block, int shared_bytes,
                       std::vector<std::vector<unsigned char>> arguments, bool timed) {
  arguments_ = std::move(arguments);
  if (const std::optional<ptx::GuardPlan>& guard = program_.compiled.guard) {
    std::vector<unsigned char> table = guard->table(arguments_, grants, KernelProgram::deadline);
    if (table != table_) module().write(ptx::GuardPlan::table_symbol, table, backend_.stream());
    table_ = std::move(table);
  }
  const Module::Kernel kernel = module().kernel(entry.c_str());
  if (shared_bytes > 0) kernel.allow_shared(shared_bytes);
  if (timed && !running_) {
    report_.registers = kernel.registers();
    report_.shared_bytes = kernel.static_shared_bytes() + shared_bytes;
    report_.local_bytes = kernel.local_bytes();
    report_.occupancy = kernel.occupancy(static_cast<int>(block.x * block.y * block.z), shared_bytes);
    backend_.finish();
    running_.emplace(program_.file);
    watch_->mark(0);
  }
  std::vector<void*> values;
  values.reserve(arguments_.size());
  for (std::vector<unsigned char>& argument : arguments_) values.push_back(argument.data());
  kernel.launch(grid, block, shared_bytes, backend_.stream(), values);
}

KernelReport KernelRun::finish() {
  const cudaError_t result = [&] {
    try {
      watch_->mark(1);
    } catch (const Error&) {
      return cudaDeviceSynchronize();  // The kernel may have faulted already.
    }
    return cudaStreamSynchronize(backend_.stream());
  }();
  std::fflush(stdout);
  if (result != cudaSuccess)
    RunningKernel(program_.file).fail(fmt::format("faulted on the GPU ({})", cudaGetErrorString(result)));
  report_.microseconds = running_ ? watch_->microseconds(1) : 0;
  running_.reset();
  if (const std::optional<ptx::GuardPlan>& guard = program_.compiled.guard) {
    ptx::Verdict verdict;
    module().read(ptx::GuardPlan::verdict_symbol, &verdict, sizeof(verdict), backend_.stream());
    report_.guarded = true;
    if (verdict.site != 0) report_.finding = guard->describe(verdict, arguments_, grants);
  }
  return report_;
}

}  // namespace tt::cuda
