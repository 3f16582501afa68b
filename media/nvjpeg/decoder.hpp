// Decodes JPEGs on a GPU's JPEG engines, through nvJPEG. This header does not need the CUDA toolkit.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string_view>

#include "core/pixels/frame.hpp"

namespace tt {

/// Any number of threads may use it at once. The files that they are waiting for are decoded as one batch, as only a
/// batch uses all the engines.
class GpuJpegDecoder {
 public:
  /// Whether the GPU has JPEG engines, nvJPEG is installed, and the image suits them. The first call starts nvJPEG.
  bool accepts(const ImageDesc& desc);

  /// Decodes an accepted image into RGB planes in device memory. Returns nothing if nvJPEG refuses the file or lacks
  /// memory. nvJPEG does not detect damage, so the file must have passed `intact_scan_size`.
  std::optional<Frame> decode(std::string_view file, const ImageDesc& desc);

 private:
  class Engines;

  std::once_flag opened_;
  std::shared_ptr<Engines> engines_;
};

}  // namespace tt
