// Encodes JPEGs on the GPU with nvJPEG, which is loaded on first use. This header does not need the CUDA toolkit.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/cuda/device.hpp"
#include "core/pixels/frame.hpp"

struct nvjpegHandle;

namespace tt {

/// An image in device memory that is to become a JPEG. One thread queues the work that fills `frame`, makes `stream`
/// wait for that work, and may then hand the object to another thread.
class GpuJpeg {
 public:
  virtual ~GpuJpeg() = default;

  virtual const Frame& frame() const = 0;
  virtual StreamHandle stream() const = 0;

  /// Returns a baseline JPEG with colour at full resolution, and no metadata. Throws `OutOfMemory` if the GPU has too
  /// little.
  virtual std::string encode(int quality) = 0;

  /// Copies the image to host memory.
  virtual Frame download() const = 0;
};

/// Keeps encoders and their memory from one image to the next. Only one thread may use it.
class GpuJpegEncoders {
 public:
  /// Returns null if nvJPEG is missing, does not suit this `u8` image of one or three channels, or lacks memory.
  std::shared_ptr<GpuJpeg> acquire(const ImageDesc& desc);

 private:
  class Encoder;

  bool tried_ = false;
  std::shared_ptr<nvjpegHandle> handle_;
  std::vector<std::shared_ptr<Encoder>> encoders_;
};

}  // namespace tt
