// Plans the few 2D memory copies that bring an image into a shared buffer, without a kernel.
#pragma once

#include <vector>

#include "interop/share/message.hpp"

namespace tt::share {

struct Packing {
  /// Each copy reads `height` rows of `width` bytes, `pitch` bytes apart, and writes them contiguously after the
  /// previous copy's output.
  std::vector<long long> starts;  ///< Each copy's source offset from the image's first element.
  long long width = 0;
  long long height = 1;
  long long pitch = 0;

  // These describe the buffer's contents after the copies, as in `PictureMessage`.
  Layout layout;
  long long first = 0;

  long long bytes() const { return width * height * std::ssize(starts); }
};

/// Plans the copies for a layout. Small gaps, such as row padding, are copied too, so that the viewer can reinterpret
/// the bytes with another layout. Large gaps, such as those around a slice, are skipped. Throws a `UsageError` if the
/// image is too large.
///
/// With `entries`, the source is a batch of arrays that each have this layout, and start at those offsets from the
/// first.
Packing packing_of(const Layout& layout, const std::vector<long long>& entries = {});

}  // namespace tt::share
