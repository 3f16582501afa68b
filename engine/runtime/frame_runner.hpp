#pragma once

#include "engine/runtime/processor.hpp"

namespace tt {

/// Runs stacks on one picture of a caller's, staged in the stored layout. It copies only what does not lie so already.
/// The first input is the source. Inputs that are not `moving` are uploaded once.
///
/// A `budget` bounds the bytes of pooled images, and 0 is none.
class FrameRunner {
 public:
  explicit FrameRunner(std::unique_ptr<Backend> backend) : processor_(std::move(backend), 0) {
    processor_.generate_kernels(Generation::at_once);
  }

  /// Compiles what a run with no budget needs.
  void prepare(const Stack& stack, std::span<const NamedFrame> inputs, Sample depth);

  /// A run whose result stays in the pool.
  std::shared_ptr<Image> result_of(const Stack& stack, std::span<const NamedFrame> inputs, Sample depth);

  /// `out` fits the result, and may be the source. Over the budget, a local stack runs in strips, and any other is
  /// refused.
  void run(const Stack& stack, std::span<const NamedFrame> inputs, const Frame& out, long long budget);

  /// In place, on a mapped texture, for which the first input only has the description.
  void run_on_surface(const Stack& stack, std::span<const NamedFrame> inputs, const ImageView& surface, bool bottom_up,
                      long long budget);

  /// A frame that never changes, where kernels can read it.
  std::shared_ptr<Image> uploaded(const Frame& frame);

  Processor& processor() { return processor_; }
  Backend& backend() { return processor_.backend(); }

  Time time;  ///< For users' kernels.

 private:
  struct Loaded {
    std::vector<std::shared_ptr<Image>> held;
    std::vector<ImageView> views;
  };

  Loaded load(const Program& plan, std::span<const NamedFrame> inputs, std::size_t first = 0);
  std::shared_ptr<Image> borrow(const Frame& frame);
  void run_whole(const Stack& stack, std::span<const NamedFrame> inputs, const Frame& out);
  void run_in_strips(const Stack& stack, std::span<const NamedFrame> inputs, const Frame& out, long long budget);
  void flip(const ImageView& from, const ImageView& to);
  void clear_pool_for(const Stack& stack, const Program& plan, long long budget);

  Processor processor_;
  FrameSerial serial_ = 0;
  std::map<ContentId, std::weak_ptr<Image>> still_;
  std::vector<std::shared_ptr<Image>> last_still_;  ///< Those of the last run.
  std::pair<Stack, std::vector<ImageDesc>> last_work_;
};

}  // namespace tt
