// Shares device memory between a sender and the viewer. This header does not need the CUDA toolkit. In a build without
// CUDA, no memory is device memory.
#pragma once

#include <memory>
#include <optional>

#include "core/cuda/device.hpp"
#include "interop/share/packing.hpp"
#include "interop/share/socket.hpp"

struct cudaArray;

namespace tt::share {

/// Returns the device that `pointer` points into, if any. It never initialises CUDA in a process that has not done so.
std::optional<int> device_holding(const void* pointer);

/// Makes `device` current on the calling thread for as long as the result is held. A negative number means the CPU, and
/// does nothing.
std::shared_ptr<void> stay_on_device(int device);

DeviceId id_of_device(int device);

/// Returns a CUDA array's layout. Throws a `UsageError` unless it is a 2D array of plain numbers.
ArrayLayout layout_of_array(cudaArray* array);

/// These copy between a CUDA array and pitched device memory of the same layout.
void copy_from_array(cudaArray* from, void* to, long long pitch, StreamHandle stream);
void copy_to_array(const void* from, long long pitch, cudaArray* to, StreamHandle stream);

/// A sender's shareable buffer in device memory. Another process that holds its file descriptor keeps the memory alive.
class DeviceBuffer {
 public:
  static std::unique_ptr<DeviceBuffer> make(int device, long long bytes);

  /// Waits for any copy in flight.
  virtual ~DeviceBuffer() = default;

  /// Queues a copy into the buffer from `array` if that is not null, and otherwise from `first`. It is ordered after
  /// any earlier copy, even one on another stream.
  virtual void fill(const void* first, cudaArray* array, const Packing& packing, StreamHandle stream) = 0;
  virtual bool filled() const = 0;

  /// Copies the contents to host memory, for a viewer that cannot access the buffer directly.
  virtual void read(void* to, long long bytes) const = 0;

  int device = 0;
  DeviceId device_id{};
  long long capacity = 0;
  Descriptor descriptor;  ///< Empty if the driver cannot share memory between processes.
};

/// The viewer's side of sharing: imports and copies senders' buffers on the calling thread's device.
class DeviceReader {
 public:
  /// A sender's buffer, which stays mapped for as long as this pointer is held.
  using Import = std::shared_ptr<const void>;

  static std::unique_ptr<DeviceReader> make();
  virtual ~DeviceReader() = default;

  virtual Import import(const Descriptor& descriptor, long long capacity) = 0;

  /// `copy` copies into new device memory that the viewer owns, and `read` copies to the host. Both block.
  virtual std::shared_ptr<void> copy(const Import& from, long long bytes) = 0;
  static void read(const void* from, void* to, long long bytes);
};

}  // namespace tt::share
