#pragma once

#include <list>

#include "engine/runtime/batch.hpp"
#include "engine/runtime/frame_runner.hpp"

namespace tt {

/// Runs stacks on a caller's arrays.
///
/// Device memory is processed directly, by generated kernels on the caller's stream, with one launch per pass for the
/// whole batch. Everything else is staged through the `FrameRunner`, one image at a time: host memory, YUV, temporal
/// stages, kernel files, processing in strips to meet a budget, and every call if NVRTC is missing.
class BatchRunner {
 public:
  explicit BatchRunner(std::unique_ptr<Backend> backend) : frames_(std::move(backend)) {}

  struct Call {
    std::shared_ptr<const Stack> stack;  ///< The stack is immutable, so its address identifies it.
    Batches images;
    long long budget = 0;  ///< The limit on scratch memory in bytes, or 0 for no limit.
    StreamHandle stream = nullptr;
  };

  /// Compiles all that `run` needs, and runs nothing.
  void prepare(const Call& call);

  void run(const Call& call);

  /// Runs in place on a mapped texture: see `FrameRunner::run_on_surface`. `call` has no result image, and uses the
  /// back end's own stream.
  void run_on_surface(const Call& call, const ImageView& surface, bool bottom_up);

  FrameRunner& frames() { return frames_; }

 private:
  struct Prepared {
    std::shared_ptr<const Stack> stack;
    std::vector<long long> signature;
    std::vector<std::string> names;

    std::optional<Program> program;  ///< Unset if the call is staged.
    std::vector<ImageView> views;    ///< The views of the inputs and the result.
    /// For each `dynamic` image, the offset from its first sample to its view's `data`.
    std::vector<long long> offsets;
    std::vector<std::shared_ptr<Image>> uploaded;
  };

  Prepared& prepared_for(const Call& call);
  void prepare_direct(const Call& call, Prepared& prepared);
  void run_staged(const Call& call);

  FrameRunner frames_;
  std::list<Prepared> prepared_;      ///< The most recently used is first.
  std::vector<long long> signature_;  ///< A member, so that a steady-state call does not allocate it.
};

/// A scope guard that orders a back end's work after the earlier work on the caller's stream, and before its later
/// work, even if an exception is thrown.
class InTurn {
 public:
  InTurn(Backend& backend, StreamHandle stream);
  InTurn(const InTurn&) = delete;
  InTurn& operator=(const InTurn&) = delete;
  ~InTurn();

 private:
  Backend& backend_;
  StreamHandle stream_;
};

}  // namespace tt
