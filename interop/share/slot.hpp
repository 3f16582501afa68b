#pragma once

#include "interop/share/device.hpp"

namespace tt::share {

/// A caller's picture.
struct Pixels {
  void* first = nullptr;
  cudaArray* array = nullptr;
  Layout layout;
  NamedEncoding encoding = NamedEncoding::unstated;
  Purpose purpose;
  std::vector<long long> entries;  ///< For a list of arrays, as in `packing_of`.
};

/// One place of a sender's ring: a picture, and the memory that holds it.
class Slot {
 public:
  /// Host memory is copied at once, and device memory on `stream`. Returns a buffer that has been outgrown, if any, as
  /// freeing it waits.
  std::unique_ptr<DeviceBuffer> fill(const Pixels& pixels, std::optional<int> device, StreamHandle stream);

  /// Whether the copy has ended.
  bool filled() const { return !on_device_ || device_->filled(); }

  bool has_step() const { return purpose_.step.has_value(); }

  /// The message and the descriptor for a viewer that reads the memory of `viewer`. It may have to fetch the picture.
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
