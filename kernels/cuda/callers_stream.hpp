#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/cuda/owners.hpp"
#include "kernels/backend.hpp"

namespace tt::cuda {

/// Manages scratch memory for launches on callers' streams. One allocation serves all the streams, and an event
/// serialises their uses of it. A captured CUDA graph may run at any time, so it gets its own allocation, which lives
/// as long as the graph.
class CallersStreams {
 public:
  CallersStreams() = default;
  CallersStreams(const CallersStreams&) = delete;
  CallersStreams& operator=(const CallersStreams&) = delete;
  ~CallersStreams();

  /// These implement `Backend::enter_stream` and `Backend::leave_stream`.
  unsigned char* enter(cudaStream_t stream, long long scratch_bytes, std::span<const std::shared_ptr<Image>> images);
  void leave(cudaStream_t stream) noexcept;

  /// Waits for all uses of the scratch memory, except those by captured graphs.
  void finish() const;

  struct Block {
    DeviceMemory memory;
    long long bytes = 0;
  };

 private:
  unsigned char* enter_capture(cudaStream_t stream, long long bytes, std::span<const std::shared_ptr<Image>> images);

  Block block_;
  Event last_use_ = make_event(cudaEventDisableTiming);
  bool in_use_ = false;

  // Calls that are captured one after another on one stream share a block.
  std::pair<unsigned long long, cudaStream_t> last_capture_;
  std::weak_ptr<Block> captured_block_;
};

bool is_capturing(cudaStream_t stream);

}  // namespace tt::cuda
