// The boundary of the public API: converts the caller's images to internal types, and internal errors to standard
// exceptions.
#pragma once

#include "core/error.hpp"
#include "interop/share/slot.hpp"
#include "texeltap/image.hpp"

namespace texeltap {

struct Describer {
  /// Converts an image for use by a stack. Throws a `UsageError` unless it is an image of real numbers.
  static tt::share::Pixels pixels_of(const Image& image);

  /// Converts an image for `show`. Throws a `UsageError` if it is not valid for `purpose`.
  static tt::share::Pixels pixels_of(const Image& image, tt::share::Purpose purpose);

  /// Returns the GPU that holds the pixels, if any does. Throws a `UsageError` if the image states a device that cannot
  /// be accessed.
  static std::optional<int> device_of(const Image& image);
};

}  // namespace texeltap

namespace tt {

RawLayout raw_layout_of(const texeltap::Buffer& buffer);

/// Calls `work`, and translates internal exceptions, which are not part of the public API, to standard ones.
template <class Work>
decltype(auto) at_boundary(const Work& work) try {
  return work();
} catch (const UsageError& error) {
  throw std::invalid_argument(error.what());
} catch (const Error& error) {
  throw std::runtime_error(error.what());
}

}  // namespace tt
