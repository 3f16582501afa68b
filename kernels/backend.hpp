// The back end interface, which is the only place where CPU and CUDA diverge. A back end allocates, copies and runs
// launches, all in order on one queue. It is used by one thread at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/cuda/device.hpp"
#include "core/param_spec.hpp"
#include "core/pixels/frame.hpp"
#include "kernels/layout.hpp"
#include "kernels/target.hpp"

namespace tt {

struct Launch;

/// An image whose memory a back end owns.
struct Image {
  ImageView view;
  virtual ~Image() = default;
};

/// Times queued work without waiting for it.
class Stopwatch {
 public:
  virtual ~Stopwatch() = default;

  /// Records the time at which all work queued so far finishes. The caller numbers the marks from 0.
  virtual void mark(std::size_t number) = 0;
  virtual bool reached(std::size_t number) const = 0;

  /// The time from mark `number` - 1 to mark `number`, which must have been reached.
  virtual float microseconds(std::size_t number) const = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;

  /// Takes an image with undefined pixels from the pool. It returns to the pool when the last pointer is dropped, which
  /// is safe while work on it is still queued. If memory runs out, idle images are freed before the allocation fails.
  std::shared_ptr<Image> acquire(const ImageDesc& desc, Backing backing = Backing::fastest);

  /// Frees pooled images that were not in use during the last `most_idle` calls.
  void trim(int most_idle);

  /// How many images the pool has ever had to allocate.
  std::uint64_t allocations() const { return allocations_; }

  long long pooled_bytes() const;

  /// The target that programs for this back end are lowered for. It uses precompiled kernels.
  virtual Target target() const = 0;

  /// Queues a launch. `images` is indexed by the launch's image numbers. The CPU returns early if `stop` requests it.
  virtual void run(const Launch& launch, std::span<const ImageView> images, const std::stop_token& stop) = 0;

  /// Loads compiled code and returns a `Launch::function`. It is never unloaded, as captured CUDA graphs may refer to
  /// it.
  virtual const void* load(const std::string& code, const std::string& entry_point) const;

  /// Until `leave_stream`, launches go to a caller's stream. Returns `scratch_bytes` of device memory that nothing
  /// else uses in that stream's order. If the stream is being captured, the graph owns that memory and `images`.
  virtual unsigned char* enter_stream(StreamHandle stream, long long scratch_bytes,
                                      std::span<const std::shared_ptr<Image>> images);
  virtual void leave_stream() noexcept {}

  virtual bool is_capturing(StreamHandle /*stream*/) const { return false; }

  /// Copies the frame's pixels into an image that passes can read.
  virtual std::shared_ptr<Image> upload(const Frame& frame) = 0;

  /// Allocates a frame in the host memory that `upload` copies from fastest. Any thread may call it.
  virtual Frame allocate_frame(const ImageDesc& desc) { return Frame::allocate(desc); }

  /// Queues a copy of the frame's pixels into `to`, which has the frame's format. The frame must already be in the
  /// memory that this back end works in (host or device).
  virtual void unpack(const Frame& frame, const ImageView& to) = 0;

  /// The reverse of `unpack`: fills the frame with the rows of `from` that start at `top`. `from` must come from
  /// `acquire`. The call blocks only if the frame is in host memory.
  virtual void pack(const std::shared_ptr<Image>& from, int top, const Frame& to) = 0;

  /// Keeps `owner` alive until the work that is queued now has finished.
  virtual void hold_until_done(const std::shared_ptr<const void>& /*owner*/) {}

  /// Wraps the frame's own memory without a copy, if passes can use its layout directly. Otherwise returns null.
  virtual std::shared_ptr<Image> borrow(const Frame& frame) = 0;

  /// Makes the stream `later` wait for all work queued on `earlier` so far. Either may be `stream()`.
  virtual void order(StreamHandle /*earlier*/, StreamHandle /*later*/) {}

  /// Waits for the queue and returns the pixels of `image`, which must come from `acquire`.
  virtual Frame download(const std::shared_ptr<Image>& image) = 0;

  /// Allocates host memory that `fetch_row` can copy into.
  virtual std::shared_ptr<void> allocate_host(std::size_t bytes) = 0;

  /// Queues an asynchronous copy of the image's first row to `to`. The image must be `f32` in linear memory (`data`).
  virtual void fetch_row(const ImageView& image, void* to) = 0;

  /// Waits for the queue, and for work on callers' streams that uses this back end's memory.
  virtual void finish() = 0;

  virtual std::unique_ptr<Stopwatch> make_stopwatch() = 0;

  /// The back end's CUDA stream, or null on the CPU.
  virtual StreamHandle stream() const = 0;

  Time time;  ///< The time that user kernels see. It is not stored in plans, which would then change on every frame.

 private:
  std::shared_ptr<Image> allocate_making_room(const ImageDesc& desc, Backing backing);
  virtual std::shared_ptr<Image> allocate(const ImageDesc& desc, Backing backing) = 0;

  struct Pooled {
    std::shared_ptr<Image> image;
    Backing backing;
    int idle = 0;
  };
  std::vector<Pooled> pool_;
  std::uint64_t allocations_ = 0;
};

std::unique_ptr<Backend> make_cpu_backend();

/// Makes a back end on the calling thread's device, with its own stream. Throws if `probe_cuda` reports an error.
std::unique_ptr<Backend> make_cuda_backend();

}  // namespace tt
