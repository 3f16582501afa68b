#pragma once

#include <memory>
#include <span>
#include <stop_token>

#include "engine/compiler/program.hpp"
#include "engine/runtime/cache.hpp"
#include "engine/runtime/history.hpp"
#include "engine/runtime/launch_timer.hpp"
#include "engine/runtime/measurement_reader.hpp"

namespace tt {

/// The caller's memory for one run: host, device or mapped GL memory, in the layouts that the program was lowered for.
struct Bindings {
  std::span<const ImageView> inputs;  ///< An input that the program does not read may be empty.
  ImageView result;
  std::span<const ImageView> extras;
  /// A block of `Program::scratch_bytes` bytes, for a program whose intermediate images are not textures.
  unsigned char* scratch = nullptr;
};

/// Executes programs for the window, the command line, the benchmark and the libraries. It acquires the memory that a
/// program specifies and queues its launches. It makes no scheduling decisions.
class Executor {
 public:
  Executor(std::unique_ptr<Backend> owned, long long cache_budget) : backend(std::move(owned)), cache(cache_budget) {}

  /// Queues the program's launches, without waiting for the GPU. If `stop` is requested, throws `Cancelled` between
  /// launches.
  void run(const Program& program, const Bindings& bindings, const std::stop_token& stop = {});

  /// Empties the cache, and frees the pool's unused memory.
  void free_memory();

  const std::unique_ptr<Backend> backend;
  Cache cache;
  History history;
  MeasurementReader measurements{*backend};
  std::unique_ptr<LaunchTimer> timer;  ///< If set, runs are timed.

 private:
  void bind(const Program& program, const Bindings& bindings);
  void keep_output(const Program& program, const Pass& pass);

  // These are valid for one run. They are members so that a steady-state frame allocates nothing.
  std::vector<ImageView> views_;
  std::vector<std::shared_ptr<Image>> images_;
  std::vector<std::shared_ptr<Image>> slots_;
};

}  // namespace tt
