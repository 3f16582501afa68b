#pragma once

#include "interop/share/device.hpp"

namespace tt::share {

/// Describes an image that the caller wants to send.
struct Pixels {
  void* first = nullptr;
  cudaArray* array = nullptr;
  Layout layout;
  NamedEncoding encoding = NamedEncoding::unstated;
  Purpose purpose;
  std::vector<long long> entries;  ///< For a list of arrays, their offsets from the first, as in `packing_of`.
};

/// One half of a sender's double buffer: an image, and the memory that holds it.
class Slot {
 public:
  /// Copies an image into the slot: host memory immediately, and device memory asynchronously on `stream`. If the
  /// slot's buffer was too small, it is returned for the caller to free, because freeing it blocks.
  std::unique_ptr<DeviceBuffer> fill(const Pixels& pixels, std::optional<int> device, StreamHandle stream);

  /// Whether the copy has finished.
  bool filled() const { return !on_device_ || device_->filled(); }

  bool has_step() const { return purpose_.step.has_value(); }

  /// Returns the message and the file descriptor for a viewer that can read the memory of the GPU `viewer`. It may
  /// first have to copy the image to the host.
  std::pair<PictureMessage, int> lend(const std::string& name, const DeviceId& viewer);

 private:
  char* host_memory(long long bytes);

  Packing packing_;
  NamedEncoding encoding_ = NamedEncoding::unstated;
  Purpose purpose_;
  bool on_device_ = false;
  std::unique_ptr<DeviceBuffer> device_;
  std::uint64_t device_number_ = 0;
  Descriptor host_file_;
  std::shared_ptr<char> host_;
  long long host_capacity_ = 0;
};

}  // namespace tt::share
