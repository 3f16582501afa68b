#pragma once

#include <list>

#include "engine/runtime/batch.hpp"
#include "engine/runtime/frame_runner.hpp"

namespace tt {

/// Runs stacks on a caller's arrays.
///
/// Device memory is worked on directly, by generated kernels on the caller's stream, with one launch a pass for a whole
/// batch. All else is staged, one picture at a time, by the `FrameRunner`: host memory, YUV, temporal stages, kernel
/// files, strips within a budget, and everything where NVRTC is missing.
class BatchRunner {
 public:
  explicit BatchRunner(std::unique_ptr<Backend> backend) : frames_(std::move(backend)) {}

  struct Call {
    std::shared_ptr<const Stack> stack;  ///< It never changes, so its address stands for it.
    Batches images;
    long long budget = 0;  ///< Of scratch memory in bytes, or 0 for none.
    StreamHandle stream = nullptr;
  };

  /// Compiles all that `run` needs, and runs nothing.
  void prepare(const Call& call);

  void run(const Call& call);

  /// See `FrameRunner::run_on_surface`. The call has no result, and is on the back end's own stream.
  void run_on_surface(const Call& call, const ImageView& surface, bool bottom_up);

  FrameRunner& frames() { return frames_; }

 private:
  struct Prepared {
    std::shared_ptr<const Stack> stack;
    std::vector<long long> signature;
    std::vector<std::string> names;

    std::optional<Program> program;  ///< None if the call is staged.
    std::vector<ImageView> views;    ///< Of the inputs and the result.
    std::vector<long long> offsets;  ///< From a moving image's first sample to its view's `data`.
    std::vector<std::shared_ptr<Image>> uploaded;
  };

  Prepared& prepared_for(const Call& call);
  void prepare_direct(const Call& call, Prepared& prepared);
  void run_staged(const Call& call);

  FrameRunner frames_;
  std::list<Prepared> prepared_;      ///< The most recently used is first.
  std::vector<long long> signature_;  ///< A member, so that a steady call does not allocate it.
};

/// Puts a back end's work in its place on a caller's stream, also if that work ends in an error.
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
