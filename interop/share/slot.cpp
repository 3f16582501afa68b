#include "interop/share/slot.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <cstring>

#include "core/error.hpp"

namespace tt::share {

std::unique_ptr<DeviceBuffer> Slot::fill(const Pixels& pixels, std::optional<int> device, StreamHandle stream) {
  Packing packing = packing_of(pixels.layout, pixels.entries);
  if (packing.bytes() == 0) device.reset();
  std::unique_ptr<DeviceBuffer> other;
  if (device) {
    if (!device_ || device_->device != *device || device_->capacity < packing.bytes())
      other = DeviceBuffer::make(*device, packing.bytes());
    (other ? other : device_)->fill(pixels.first, pixels.array, packing, stream);
    if (other) {
      std::swap(other, device_);
      device_number_ = new_content_id();
    }
  } else if (packing.bytes() > 0) {
    char* to = host_memory(packing.bytes());
    for (const long long start : packing.starts) {
      for (long long run = 0; run < packing.height; ++run, to += packing.width)
        std::memcpy(to, static_cast<const char*>(pixels.first) + start + run * packing.pitch, packing.width);
    }
  }
  packing_ = std::move(packing);
  encoding_ = pixels.encoding;
  purpose_ = pixels.purpose;
  on_device_ = device.has_value();
  return other;
}

std::pair<PictureMessage, int> Slot::lend(const std::string& name, const DeviceId& viewer) {
  const long long bytes = packing_.bytes();
  const bool viewer_reads_on_host = is_table(purpose_.role) || purpose_.complex;
  if (on_device_ && !viewer_reads_on_host && device_->descriptor && device_->device_id == viewer)
    return {
        {name, packing_.layout, packing_.first, bytes, device_number_, device_->capacity, true, encoding_, purpose_},
        device_->descriptor.get()};
  if (on_device_) device_->read(host_memory(bytes), bytes);
  return {{name, packing_.layout, packing_.first, bytes, 0, host_capacity_, false, encoding_, purpose_},
          host_file_.get()};
}

// Its pages are taken now, so that running out is an error here, and no signal later.
char* Slot::host_memory(long long bytes) {
  if (bytes <= host_capacity_) return host_.get();
  Descriptor file(memfd_create("texeltap-picture", MFD_CLOEXEC));
  void* const memory = file && fallocate(file.get(), 0, 0, bytes) == 0
                           ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0)
                           : MAP_FAILED;
  if (memory == MAP_FAILED) throw Error("cannot share {} MiB of memory: {}", mebibytes(bytes), std::strerror(errno));
  host_.reset(static_cast<char*>(memory), [bytes](char* mapped) { munmap(mapped, bytes); });
  host_file_ = std::move(file);
  host_capacity_ = bytes;
  return host_.get();
}

}  // namespace tt::share
