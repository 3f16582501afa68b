#pragma once

#include <map>
#include <memory>
#include <span>
#include <stop_token>

#include "core/error.hpp"
#include "engine/compiler/linker.hpp"
#include "engine/runtime/executor.hpp"

namespace tt {

struct NamedFrame {
  std::string name;
  Frame frame;
  bool moving = false;
};

/// When a processor's programs get kernels that are generated for them.
enum class Generation : std::uint8_t {
  never,
  in_background,  ///< Precompiled ones stand in until then.
  at_once,
};

/// Keeps the program for a stack, and an executor to run it. One thread uses it at a time.
class Processor {
 public:
  static constexpr long long default_cache_budget = 1LL << 30;

  explicit Processor(std::unique_ptr<Backend> backend, long long cache_budget = default_cache_budget);

  /// Says which of the source's frames comes next, for temporal stages and users' kernels.
  void move_to(FrameSerial serial, Time time = {}) {
    backend().time = time;
    if (executor_.history.move_to(serial)) request_.reset();
  }

  /// Takes what another processor's temporal stages remember. That one's work must have finished.
  void take_history(History history) {
    executor_.history = std::move(history);
    request_.reset();
  }
  History give_history() { return std::exchange(executor_.history, {}); }

  /// On a GPU. `wake` is called on another thread once `has_new_kernels`.
  void generate_kernels(Generation generation, std::function<void()> wake = {});

  /// Whether `plan` would now give a faster program for the same request.
  bool has_new_kernels() const { return program_.provisional && linker_.has_news(); }

  /// Tests change it, to reach the reference kernels or many bands.
  Target target;

  /// Lowers against this processor's cache. The program is valid until the next call, and is not made again while
  /// nothing changes.
  const Program& plan(const Stack& stack, std::span<const InputDesc> inputs, const Outputs& requested = {});

  /// Runs the newest program. See `Executor::run`.
  void run(const Program& program, std::span<const ImageView> inputs, const ImageView& result,
           std::span<const ImageView> extras = {}, const std::stop_token& stop = {}) {
    executor_.run(program, {inputs, result, extras}, stop);
  }

  /// From host memory to host memory. The first input is the source. Unchanged inputs are not uploaded again.
  Frame process(const Stack& stack, std::span<const NamedFrame> inputs, Outputs requested = {},
                const std::stop_token& stop = {});

  /// The same, but the result is followed by the extras.
  std::vector<Frame> process_all(const Stack& stack, std::span<const NamedFrame> inputs, Outputs requested,
                                 const std::stop_token& stop = {});

  /// Runs and waits as `process` does, for the figures and the times alone.
  void measure(const Stack& stack, std::span<const NamedFrame> inputs, Outputs requested,
               const std::stop_token& stop = {});

  /// Calls `work`, which plans and runs. If memory runs out, it frees the cache and the pool and calls it once more. A
  /// second failure says how much the plan needs.
  template <class Work>
  decltype(auto) retrying(const Work& work) {
    for (bool last_try = false;; last_try = true) {
      try {
        return work();
      } catch (const OutOfMemory& error) {
        free_memory();
        if (last_try)
          throw OutOfMemory("{}, and the whole stack at least {} MiB", error.what(), mebibytes(program_.memory()));
      }
    }
  }

  /// Drops the cache, and all that the pool can spare.
  void free_memory();

  /// From the first call on, runs are timed.
  LaunchTimer& timer();

  MeasurementReader& measurements() { return executor_.measurements; }
  Backend& backend() { return *executor_.backend; }
  const Cache& cache() const { return executor_.cache; }
  const Program& program() const { return program_; }
  Executor& executor() { return executor_; }

 private:
  struct Request {
    Stack stack;
    std::vector<InputDesc> inputs;
    Outputs requested;
    std::uint64_t cache_revision = 0;
    Target target;
  };
  struct Upload {
    ContentId content = moving_content;
    std::shared_ptr<Image> image;
  };

  std::vector<std::shared_ptr<Image>> queue(const Stack& stack, std::span<const NamedFrame> inputs,
                                            const Outputs& requested, const std::stop_token& stop);
  Program lower_and_link(Graph graph);

  Executor executor_;
  Generation generation_ = Generation::never;
  std::optional<Request> request_;
  Program program_;
  std::map<std::string, Upload> uploads_;
  Linker linker_;
};

}  // namespace tt
