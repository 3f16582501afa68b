#pragma once

#include "engine/runtime/processor.hpp"

namespace tt {

/// Runs stacks from a caller's memory into a caller's memory, in any layout, copying only what does not lie as passes
/// need it. The first input is the source. Inputs that are not `moving` are uploaded once.
///
/// A `budget` bounds the bytes of pooled images, and 0 is none.
class FrameRunner {
 public:
  explicit FrameRunner(std::unique_ptr<Backend> backend) : processor_(std::move(backend), 0) {}

  static ImageDesc result_of(const Stack& stack, std::span<const NamedFrame> inputs);

  /// `out` may be the source. Over the budget, a local stack runs in strips, and any other is refused.
  void run(const Stack& stack, std::span<const NamedFrame> inputs, const Frame& out, long long budget);

  /// In place, on a mapped texture, for which the first input only has the description.
  void run_on_surface(const Stack& stack, std::span<const NamedFrame> inputs, const ImageView& surface, bool bottom_up,
                      long long budget);

  Backend& backend() { return processor_.backend(); }

 private:
  struct Loaded {
    std::vector<std::shared_ptr<Image>> held;
    std::vector<ImageView> views;
  };

  Loaded load(const Plan& plan, std::span<const NamedFrame> inputs, std::size_t first = 0);
  void run_whole(const Stack& stack, std::span<const NamedFrame> inputs, const Frame& out);
  void run_in_strips(const Stack& stack, std::span<const NamedFrame> inputs, const Frame& out, long long budget);
  void flip(const ImageView& from, const ImageView& to);
  void clear_pool_for(const Stack& stack, const Plan& plan, long long budget);

  Processor processor_;
  FrameSerial serial_ = 0;
  std::map<ContentId, std::shared_ptr<Image>> still_;
  std::pair<Stack, std::vector<ImageDesc>> last_work_;
};

}  // namespace tt
