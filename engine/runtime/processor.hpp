#pragma once

#include <map>
#include <memory>
#include <span>
#include <stop_token>

#include "core/error.hpp"
#include "engine/compiler/plan.hpp"
#include "engine/runtime/cache.hpp"
#include "engine/runtime/history.hpp"
#include "engine/runtime/measurement_reader.hpp"
#include "engine/runtime/pass_timer.hpp"

namespace tt {

struct NamedFrame {
  std::string name;
  Frame frame;
  bool moving = false;
};

/// The one evaluator, behind the window, `apply` and the benchmark. One thread uses it at a time.
class Processor {
 public:
  static constexpr long long default_cache_budget = 1LL << 30;

  explicit Processor(std::unique_ptr<Backend> backend, long long cache_budget = default_cache_budget);

  /// Says which of the source's frames comes next, for temporal stages and users' kernels.
  void move_to(FrameSerial serial, Time time = {}) {
    backend_->time = time;
    if (history_.move_to(serial)) request_.reset();
  }

  /// Plans against this processor's cache. The plan is valid until the next call, and is not made again while nothing
  /// changes.
  const Plan& plan(const Stack& stack, std::span<const InputDesc> inputs, const Outputs& requested = {});

  /// Queues the passes of the newest plan, and does not wait for a GPU. Inputs that it does not read may be empty
  /// views. Throws `Cancelled` between passes.
  void run(const Plan& plan, std::span<const ImageView> inputs, const ImageView& result,
           std::span<const ImageView> extras = {}, const std::stop_token& stop = {});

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
          throw OutOfMemory("{}, and the whole stack at least {} MiB", error.what(), mebibytes(plan_.memory()));
      }
    }
  }

  /// Drops the cache, and all that the pool can spare.
  void free_memory();

  /// From the first call on, runs are timed.
  PassTimer& timer();

  MeasurementReader& figures() { return figures_; }
  Backend& backend() { return *backend_; }
  const Cache& cache() const { return cache_; }

 private:
  struct Request {
    Stack stack;
    std::vector<InputDesc> inputs;
    Outputs requested;
    std::uint64_t cache_revision = 0;
  };
  struct Upload {
    ContentId content = moving_content;
    std::shared_ptr<Image> image;
  };

  std::vector<std::shared_ptr<Image>> queue(const Stack& stack, std::span<const NamedFrame> inputs,
                                            const Outputs& requested, const std::stop_token& stop);
  void run_passes(const Plan& plan, const std::stop_token& stop);

  std::unique_ptr<Backend> backend_;
  Cache cache_;
  History history_;
  MeasurementReader figures_{*backend_};
  std::unique_ptr<PassTimer> timer_;
  std::optional<Request> request_;
  Plan plan_;
  std::map<std::string, Upload> uploads_;
  // By image number, during a run. They are members so that a steady frame allocates nothing.
  std::vector<ImageView> views_;
  std::vector<std::shared_ptr<Image>> held_;
};

}  // namespace tt
