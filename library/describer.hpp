// The edge of the public interface: its images on the way in, and our errors on the way out.
#pragma once

#include "core/error.hpp"
#include "interop/share/slot.hpp"
#include "texeltap/image.hpp"

namespace texeltap {

struct Describer {
  /// For a stack. Throws a `UsageError` if it is no image of real numbers.
  static tt::share::Pixels pixels_of(const Image& image);

  /// For `show`. Throws a `UsageError` if it does not suit that purpose.
  static tt::share::Pixels pixels_of(const Image& image, tt::share::Purpose purpose);

  /// The GPU that holds its pixels, if any does. Throws a `UsageError` if it says that they lie on a device that
  /// cannot be reached.
  static std::optional<int> device_of(const Image& image);
};

}  // namespace texeltap

namespace tt {

RawLayout raw_layout_of(const texeltap::Buffer& buffer);

/// Calls `work`. Our own kinds of error are no part of the interface.
template <class Work>
decltype(auto) at_boundary(const Work& work) try {
  return work();
} catch (const UsageError& error) {
  throw std::invalid_argument(error.what());
} catch (const Error& error) {
  throw std::runtime_error(error.what());
}

}  // namespace tt
