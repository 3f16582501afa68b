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
  std::span<const ImageView> inputs;  ///< One that the program does not read may be empty.
  ImageView result;
  std::span<const ImageView> extras;
  unsigned char* scratch = nullptr;  ///< `Program::scratch_bytes`, for a program whose scratch has no textures.
};

/// Runs every program: the window's, the command line's, the benchmark's and the libraries'. It takes the memory that a
/// program names and queues its launches, and chooses nothing.
class Executor {
 public:
  Executor(std::unique_ptr<Backend> owned, long long cache_budget) : backend(std::move(owned)), cache(cache_budget) {}

  /// Does not wait for a GPU. Throws `Cancelled` between launches.
  void run(const Program& program, const Bindings& bindings, const std::stop_token& stop = {});

  /// Drops the cache, and all that the pool can spare.
  void free_memory();

  const std::unique_ptr<Backend> backend;
  Cache cache;
  History history;
  MeasurementReader measurements{*backend};
  std::unique_ptr<LaunchTimer> timer;  ///< Runs are timed if there is one.

 private:
  void bind(const Program& program, const Bindings& bindings);
  void keep_output(const Program& program, const Pass& pass);

  // They last for one run, and are members so that a steady frame allocates nothing.
  std::vector<ImageView> views_;
  std::vector<std::shared_ptr<Image>> images_;
  std::vector<std::shared_ptr<Image>> slots_;
};

}  // namespace tt
