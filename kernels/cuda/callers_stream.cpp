#include "kernels/cuda/callers_stream.hpp"

#include <atomic>
#include <mutex>

namespace tt::cuda {
namespace {

/// What a graph keeps alive.
struct Kept {
  std::shared_ptr<CallersStreams::Block> block;
  std::vector<std::shared_ptr<Image>> images;
};

/// The driver says that a graph is gone on a thread that must not call CUDA, so its memory is freed by a later call.
class Released {
 public:
  /// It is never destroyed, as a graph may outlive this library's statics.
  static Released& all() {
    static auto* const released = new Released;
    return *released;
  }

  static void add(void* kept) {
    const std::lock_guard lock(all().mutex_);
    all().kept_.emplace_back(static_cast<Kept*>(kept));
    all().any_ = true;
  }

  bool any() const { return any_; }

  std::vector<std::unique_ptr<Kept>> take() {
    const std::lock_guard lock(mutex_);
    any_ = false;
    return std::exchange(kept_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Kept>> kept_;
  std::atomic<bool> any_ = false;
};

/// Lets this thread allocate and free while a stream is being captured.
class RelaxedCapture {
 public:
  RelaxedCapture() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  RelaxedCapture(const RelaxedCapture&) = delete;
  RelaxedCapture& operator=(const RelaxedCapture&) = delete;
  ~RelaxedCapture() { cudaThreadExchangeStreamCaptureMode(&mode_); }

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

}  // namespace

bool is_capturing(cudaStream_t stream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  check(cudaStreamIsCapturing(stream, &status), "describe a stream");
  return status != cudaStreamCaptureStatusNone;
}

CallersStreams::~CallersStreams() { cudaEventSynchronize(last_use_.get()); }

unsigned char* CallersStreams::enter(cudaStream_t stream, long long scratch_bytes,
                                     std::span<const std::shared_ptr<Image>> images) {
  const bool uses_memory = scratch_bytes > 0 || !images.empty();
  if (is_capturing(stream)) return uses_memory ? enter_capture(stream, scratch_bytes, images) : nullptr;
  if (Released::all().any()) {
    const RelaxedCapture relaxed;
    Released::all().take();
  }
  if (!uses_memory) return nullptr;
  if (scratch_bytes > block_.bytes) {
    const RelaxedCapture relaxed;
    finish();
    block_ = {};
    block_ = {allocate_device(scratch_bytes), scratch_bytes};
  }
  check(cudaStreamWaitEvent(stream, last_use_.get()), "order two streams");
  in_use_ = true;
  return static_cast<unsigned char*>(block_.memory.get());
}

void CallersStreams::leave(cudaStream_t stream) noexcept {
  if (std::exchange(in_use_, false))
    cudaEventRecord(last_use_.get(), stream);  // The stream's next call reports a fault.
}

void CallersStreams::finish() const { check(cudaEventSynchronize(last_use_.get()), "run a filter"); }

unsigned char* CallersStreams::enter_capture(cudaStream_t stream, long long bytes,
                                             std::span<const std::shared_ptr<Image>> images) {
  cudaStreamCaptureStatus status{};
  std::pair capture{0ULL, stream};
  cudaGraph_t graph = nullptr;
  check(cudaStreamGetCaptureInfo(stream, &status, &capture.first, &graph), "describe a stream");
  std::shared_ptr<Block> block = std::exchange(last_capture_, capture) == capture ? captured_block_.lock() : nullptr;
  if (!block || block->bytes < bytes) {
    const RelaxedCapture relaxed;
    captured_block_ = block =
        std::make_shared<Block>(Block{bytes > 0 ? allocate_device(bytes) : DeviceMemory(), bytes});
  }
  auto kept = std::make_unique<Kept>(Kept{block, {images.begin(), images.end()}});
  cudaUserObject_t object = nullptr;
  check(cudaUserObjectCreate(&object, kept.get(), Released::add, 1, cudaUserObjectNoDestructorSync),
        "give a graph its memory");
  std::ignore = kept.release();  // It is the object's now.
  check(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove), "give a graph its memory");
  return static_cast<unsigned char*>(block->memory.get());
}

}  // namespace tt::cuda
