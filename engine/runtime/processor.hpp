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
  bool dynamic = false;  ///< Its pixels change with each call, so nothing that is computed from it is cached.
};

/// When a processor compiles kernels that are generated for its programs.
enum class Generation : std::uint8_t {
  never,
  in_background,  ///< Precompiled kernels run until the generated ones are ready.
  at_once,
};

/// Plans and runs stacks: it holds the current program and an executor for it. Only one thread may use it at a time.
class Processor {
 public:
  static constexpr long long default_cache_budget = 1LL << 30;

  explicit Processor(std::unique_ptr<Backend> backend, long long cache_budget = default_cache_budget);

  /// Sets the serial number and the time of the next source frame, for temporal stages and kernel files.
  void move_to(FrameSerial serial, Time time = {}) {
    backend().time = time;
    if (executor_.history.move_to(serial)) request_.reset();
  }

  /// Takes over the history of another processor's temporal stages. That processor's work must have finished.
  void take_history(History history) {
    executor_.history = std::move(history);
    request_.reset();
  }
  History give_history() { return std::exchange(executor_.history, {}); }

  /// Sets when kernels are generated, which applies only on a GPU. `wake` is called on another thread when
  /// `has_new_kernels` becomes true.
  void generate_kernels(Generation generation, std::function<void()> wake = {});

  /// Whether `plan` would now give a faster program for the same request.
  bool has_new_kernels() const { return program_.provisional && linker_.has_news(); }

  /// The target that programs are lowered for. Tests change it to force the reference kernels, or many bands.
  Target target;

  /// Builds and lowers the stack's graph, reusing this processor's cached results. The program is valid until the next
  /// call, and is rebuilt only if something has changed.
  const Program& plan(const Stack& stack, std::span<const InputDesc> inputs, const Outputs& requested = {});

  /// Runs the program that `plan` last returned. See `Executor::run`.
  void run(const Program& program, std::span<const ImageView> inputs, const ImageView& result,
           std::span<const ImageView> extras = {}, const std::stop_token& stop = {}) {
    executor_.run(program, {inputs, result, extras}, stop);
  }

  /// Runs a stack on frames in host memory, and returns the result in host memory. The first input is the source.
  /// Unchanged inputs are not uploaded again.
  Frame process(const Stack& stack, std::span<const NamedFrame> inputs, Outputs requested = {},
                const std::stop_token& stop = {});

  /// Like `process`, but returns the result followed by the extra outputs.
  std::vector<Frame> process_all(const Stack& stack, std::span<const NamedFrame> inputs, Outputs requested,
                                 const std::stop_token& stop = {});

  /// Like `process`, but only queues the work, which leaves the result in `result`, a frame in device memory.
  void process_into(const Frame& result, const Stack& stack, std::span<const NamedFrame> inputs, Outputs requested);

  /// Runs the stack and waits, as `process` does, but only for the measurements and timings.
  void measure(const Stack& stack, std::span<const NamedFrame> inputs, Outputs requested,
               const std::stop_token& stop = {});

  /// Calls `work`, which plans and runs. If memory runs out, it frees the cache and the pool, and retries once. The
  /// error from a second failure says how much memory the program needs.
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

  /// Empties the cache, and frees the pool's unused memory.
  void free_memory();

  /// Returns the launch timer. Runs are timed from the first call on.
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
    ContentId content = dynamic_content;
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
