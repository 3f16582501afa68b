// The GPU's part in sharing. This header needs no CUDA toolkit, and a build without CUDA has no device memory.
#pragma once

#include <memory>
#include <optional>

#include "core/cuda/device.hpp"
#include "interop/share/packing.hpp"
#include "interop/share/socket.hpp"

struct cudaArray;

namespace tt::share {

/// The device whose memory this is. It does not start CUDA in a process that has not.
std::optional<int> device_holding(const void* pointer);

/// Makes a device the calling thread's for as long as the result is kept. A negative one is the CPU, and needs nothing.
std::shared_ptr<void> stay_on_device(int device);

DeviceId id_of_device(int device);

/// Throws a `UsageError` unless it is a 2D array of plain numbers.
ArrayLayout layout_of_array(cudaArray* array);

/// Between an array and device memory of that layout.
void copy_from_array(cudaArray* from, void* to, long long pitch, StreamHandle stream);
void copy_to_array(const void* from, long long pitch, cudaArray* to, StreamHandle stream);

/// A sender's buffer. Another process that holds its descriptor keeps it alive.
class DeviceBuffer {
 public:
  static std::unique_ptr<DeviceBuffer> make(int device, long long bytes);

  /// Waits for a copy that is under way.
  virtual ~DeviceBuffer() = default;

  /// Queues the copy from `first` or, if there is one, from `array`, after any earlier one on whatever stream.
  virtual void fill(const void* first, cudaArray* array, const Packing& packing, StreamHandle stream) = 0;
  virtual bool filled() const = 0;

  /// For a viewer that cannot reach it.
  virtual void read(void* to, long long bytes) const = 0;

  int device = 0;
  DeviceId device_id{};
  long long capacity = 0;
  Descriptor descriptor;  ///< Empty where the driver cannot share memory.
};

/// The viewer's side, on the calling thread's device.
class DeviceReader {
 public:
  /// A sender's buffer, for as long as it is held.
  using Import = std::shared_ptr<const void>;

  static std::unique_ptr<DeviceReader> make();
  virtual ~DeviceReader() = default;

  virtual Import import(const Descriptor& descriptor, long long capacity) = 0;

  /// Into memory of our own. Both wait.
  virtual std::shared_ptr<void> copy(const Import& from, long long bytes) = 0;
  static void read(const void* from, void* to, long long bytes);
};

}  // namespace tt::share
