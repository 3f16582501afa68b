#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/cuda/owners.hpp"
#include "kernels/backend.hpp"

namespace tt::cuda {

/// The scratch memory of launches on streams that are not ours. One block serves them all, and an event puts their uses
/// of it in a row. A captured graph may run at any time, so it gets a block of its own, which lives as long as it does.
class CallersStreams {
 public:
  CallersStreams() = default;
  CallersStreams(const CallersStreams&) = delete;
  CallersStreams& operator=(const CallersStreams&) = delete;
  ~CallersStreams();

  /// As `Backend::enter_stream` and `leave_stream`.
  unsigned char* enter(cudaStream_t stream, long long scratch_bytes, std::span<const std::shared_ptr<Image>> images);
  void leave(cudaStream_t stream) noexcept;

  /// Waits for all uses but those of graphs.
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
