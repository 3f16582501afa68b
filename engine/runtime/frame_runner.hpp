#pragma once

#include "engine/runtime/processor.hpp"

namespace tt {

/// Runs stacks on one of the caller's images at a time, staged in the stored (interleaved) layout. It copies only
/// images that are not already in that layout. The first input is the source. Inputs that are not `dynamic` are
/// uploaded once.
///
/// A `budget` limits the bytes of pooled images. 0 means no limit.
class FrameRunner {
 public:
  explicit FrameRunner(std::unique_ptr<Backend> backend) : processor_(std::move(backend), 0) {
    processor_.generate_kernels(Generation::at_once);
  }

  /// Compiles the kernels that a run with no budget needs.
  void prepare(const Stack& stack, std::span<const NamedFrame> inputs, Sample depth);

  /// Runs the stack, and returns the result as a pooled image.
  std::shared_ptr<Image> result_of(const Stack& stack, std::span<const NamedFrame> inputs, Sample depth);

  /// Runs the stack into `out`, which must match the result's shape and may be the source. If the run would exceed
  /// `budget`, a stack of local filters runs in strips, and any other stack is rejected.
  void run(const Stack& stack, std::span<const NamedFrame> inputs, const Frame& out, long long budget);

  /// Runs the stack in place on a mapped texture. The first input supplies only the texture's description.
  void run_on_surface(const Stack& stack, std::span<const NamedFrame> inputs, const ImageView& surface, bool bottom_up,
                      long long budget);

  /// Returns a constant frame as an image that kernels can read, uploading it if necessary.
  std::shared_ptr<Image> uploaded(const Frame& frame);

  Processor& processor() { return processor_; }
  Backend& backend() { return processor_.backend(); }

  Time time;  ///< The time that is passed to kernel files.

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
  std::vector<std::shared_ptr<Image>> last_still_;  ///< The constant inputs of the last run.
  std::pair<Stack, std::vector<ImageDesc>> last_work_;
};

}  // namespace tt
