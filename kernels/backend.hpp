// The only fork between CPU and CUDA. A back end allocates, copies and runs a launch, all in order on one queue.
// It is used by one thread at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/cuda/device.hpp"
#include "core/frame.hpp"
#include "core/param_spec.hpp"
#include "kernels/layout.hpp"
#include "kernels/target.hpp"

namespace tt {

struct Launch;

/// Memory that a back end owns.
struct Image {
  ImageView view;
  virtual ~Image() = default;
};

/// Times queued work without waiting for it.
class Stopwatch {
 public:
  virtual ~Stopwatch() = default;

  /// Notes the time at which all that is queued now has finished. Marks are numbered from 0 by the caller.
  virtual void mark(std::size_t number) = 0;
  virtual bool reached(std::size_t number) const = 0;

  /// From the mark before `number` to that one, which has been reached.
  virtual float microseconds(std::size_t number) const = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;

  /// An image from the pool, with undefined pixels. It goes back when the last pointer is dropped, which is safe
  /// while work on it is still queued. If memory runs out, idle images are freed before it gives up.
  std::shared_ptr<Image> acquire(const ImageDesc& desc, Backing backing = Backing::fastest);

  /// Frees pooled images that were not in use during the last `patience` calls.
  void trim(int patience);

  /// How many images the pool has ever had to allocate.
  std::uint64_t allocations() const { return allocations_; }

  long long pooled_bytes() const;

  /// What programs for this back end are lowered for, with precompiled kernels.
  virtual Target target() const = 0;

  /// Queues a launch. `images` is indexed by its image numbers. The CPU gives up early if `stop` asks it to.
  virtual void run(const Launch& launch, std::span<const ImageView> images, const std::stop_token& stop) = 0;

  /// Makes compiled code into a `Launch::function`. It stays loaded for good, as captured graphs may refer to it.
  virtual const void* load(const std::string& code, const std::string& entry_point) const;

  /// Until `leave_stream`, launches go to a caller's stream. Returns `scratch_bytes` of device memory that nothing
  /// else uses in that stream's order. If the stream is being captured, the graph owns that memory and `images`.
  virtual unsigned char* enter_stream(StreamHandle stream, long long scratch_bytes,
                                      std::span<const std::shared_ptr<Image>> images);
  virtual void leave_stream() noexcept {}

  virtual bool is_capturing(StreamHandle /*stream*/) const { return false; }

  /// The frame's pixels where passes can read them.
  virtual std::shared_ptr<Image> upload(const Frame& frame) = 0;

  /// Queues the same into an image that has the frame's format. The frame lies where this back end works.
  virtual void unpack(const Frame& frame, const ImageView& to) = 0;

  /// The reverse, for as many rows from `top` of an image from `acquire` as the frame has. It waits only for a frame in
  /// host memory.
  virtual void pack(const std::shared_ptr<Image>& from, int top, const Frame& to) = 0;

  /// Keeps `owner` alive until the work that is queued now has finished.
  virtual void hold_until_done(const std::shared_ptr<const void>& /*owner*/) {}

  /// The frame's own memory, if passes can work on it as it lies, and otherwise null.
  virtual std::shared_ptr<Image> borrow(const Frame& frame) = 0;

  /// Makes one queue wait for what another has been given so far. Either may be `stream()`.
  virtual void order(StreamHandle /*earlier*/, StreamHandle /*later*/) {}

  /// Waits for the queue, and gives the pixels of an image from `acquire`.
  virtual Frame download(const std::shared_ptr<Image>& image) = 0;

  /// Memory for `fetch_row`.
  virtual std::shared_ptr<void> allocate_host(std::size_t bytes) = 0;

  /// Queues a copy of the first row of an image of `f32` that has `data`, and does not wait for it.
  virtual void fetch_row(const ImageView& image, void* to) = 0;

  /// Waits for the queue, and for work on callers' streams that uses this back end's memory.
  virtual void finish() = 0;

  virtual std::unique_ptr<Stopwatch> make_stopwatch() = 0;

  /// Null on the CPU.
  virtual StreamHandle stream() const = 0;

  Time time;  ///< For users' kernels. It is no part of a plan, which would then change at each frame.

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

/// On the calling thread's device, with a stream of its own. Throws where `probe_cuda` finds an obstacle.
std::unique_ptr<Backend> make_cuda_backend();

}  // namespace tt
