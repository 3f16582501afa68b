// Link texeltap::show, which has no GL, codecs or filters. docs/show.md is the manual.
#pragma once

#include "texeltap/image.hpp"

namespace texeltap {

/// Sends a picture to the viewer, and starts one if none runs. It never waits for the viewer, and any thread may call
/// it. Device memory is copied on `stream`, and host memory before this returns.
///
/// Throws `std::invalid_argument` if the image or the name makes no sense, and `std::runtime_error` if it cannot be
/// copied.
TEXELTAP_API void show(std::string_view name, const Image& image, Stream stream = nullptr);

inline void show(std::string_view name, const Buffer& buffer, Stream stream = nullptr) {
  show(name, Image(buffer), stream);
}

/// Waits up to five seconds for the viewer to have the last pictures, as a normal exit does. Call it before
/// `cudaDeviceReset`, `_exit` or `exec`.
TEXELTAP_API void flush();

}  // namespace texeltap
