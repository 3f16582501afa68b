// The few plain copies that bring a picture into a buffer, with no kernel.
#pragma once

#include <vector>

#include "interop/share/message.hpp"

namespace tt::share {

struct Packing {
  /// Each copy takes `height` runs of `width` bytes, `pitch` apart, and lays them end to end after the copy before.
  std::vector<long long> starts;  ///< Counted from the picture's first element.
  long long width = 0;
  long long height = 1;
  long long pitch = 0;

  // What is then in the buffer, as in `PictureMessage`.
  Layout layout;
  long long first = 0;

  long long bytes() const { return width * height * std::ssize(starts); }
};

/// Small gaps, such as a row's padding, come along, so that the viewer can read the bytes in another way. Wide ones,
/// as around a slice, stay behind. Throws a `UsageError` if it is too large.
///
/// With `entries`, it is a batch of arrays that each have this layout, and start at those distances from the first.
Packing packing_of(const Layout& layout, const std::vector<long long>& entries = {});

}  // namespace tt::share
