#include "interop/share/device.hpp"

#include <dlfcn.h>
#include <fcntl.h>

#include <algorithm>
#include <atomic>

#include "core/cuda/driver.hpp"
#include "core/cuda/owners.hpp"
#include "core/error.hpp"

namespace tt::share {
namespace {

using cuda::check;

/// Works on a device until the end of the scope. Meanwhile a graph that another thread captures is not disturbed.
class OnDevice {
 public:
  explicit OnDevice(int device) {
    TT_DRIVER(cuCtxGetCurrent)(&before_);
    cudaThreadExchangeStreamCaptureMode(&mode_);
    cudaSetDevice(device);
  }
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice() {
    cudaThreadExchangeStreamCaptureMode(&mode_);
    if (before_ != nullptr) set_context_(before_);
  }

 private:
  decltype(&cuCtxSetCurrent) set_context_ = TT_DRIVER(cuCtxSetCurrent);
  CUcontext before_ = nullptr;
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

/// Memory that the driver counts references to, at an address of this process. It takes over the handle.
std::shared_ptr<void> map_memory(CUmemGenericAllocationHandle handle, long long size, int device) {
  CUdeviceptr address = 0;
  CUresult result = TT_DRIVER(cuMemAddressReserve)(&address, size, 0, 0, 0);
  std::shared_ptr<void> memory(bits_as<void*>(address), [address, size, device](void* /*memory*/) {
    const OnDevice scope(device);
    TT_DRIVER(cuMemUnmap)(address, size);
    TT_DRIVER(cuMemAddressFree)(address, size);
  });
  if (result == CUDA_SUCCESS) result = TT_DRIVER(cuMemMap)(address, size, 0, handle, 0);
  TT_DRIVER(cuMemRelease)(handle);
  check(result, "map shared memory");
  const CUmemAccessDesc access{{CU_MEM_LOCATION_TYPE_DEVICE, device}, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  check(TT_DRIVER(cuMemSetAccess)(address, size, &access, 1), "reach shared memory");
  return memory;
}

std::shared_ptr<void> plain_memory(long long bytes) {
  const auto memory = std::make_shared<cuda::DeviceMemory>(cuda::allocate_device(bytes));
  return {memory, memory->get()};
}

class Buffer final : public DeviceBuffer {
 public:
  Buffer(int owner, long long bytes) {
    device = owner;
    device_id = id_of_device(device);
    try {
      make_shareable(bytes);
    } catch (const Error&) {
      descriptor = Descriptor();
      capacity = bytes;
      memory_ = plain_memory(bytes);
    }
  }

  ~Buffer() override { cudaEventSynchronize(filled_.get()); }

  void fill(const void* first, cudaArray* array, const Packing& packing, StreamHandle stream) override {
    const OnDevice scope(device);
    cudaStreamCaptureStatus capture{};
    check(cudaStreamIsCapturing(stream, &capture), "use that stream");
    if (capture != cudaStreamCaptureStatusNone) throw UsageError("show cannot be captured into a CUDA graph");
    check(cudaStreamWaitEvent(stream, filled_.get()), "use that stream");
    if (array != nullptr) {
      copy_from_array(array, memory_.get(), layout_of_array(array).axes[0].stride, stream);
    } else {
      copy_runs(static_cast<const char*>(first), packing, stream);
    }
    check(cudaEventRecord(filled_.get(), stream), "record an event");
  }

  bool filled() const override {
    const OnDevice scope(device);
    const cudaError_t state = cudaEventQuery(filled_.get());
    if (state != cudaErrorNotReady) check(state, "copy a picture");
    return state == cudaSuccess;
  }

  void read(void* to, long long bytes) const override {
    const OnDevice scope(device);
    DeviceReader::read(memory_.get(), to, bytes);
  }

 private:
  void make_shareable(long long bytes) {
    const CUmemAllocationProp kind{.type = CU_MEM_ALLOCATION_TYPE_PINNED,
                                   .requestedHandleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
                                   .location = {CU_MEM_LOCATION_TYPE_DEVICE, device}};
    std::size_t grain = 0;
    check(TT_DRIVER(cuMemGetAllocationGranularity)(&grain, &kind, CU_MEM_ALLOC_GRANULARITY_MINIMUM), "share memory");
    capacity = static_cast<long long>((bytes + grain - 1) / grain * grain);
    CUmemGenericAllocationHandle handle = 0;
    check(TT_DRIVER(cuMemCreate)(&handle, capacity, &kind, 0), "share memory");
    int number = -1;
    if (TT_DRIVER(cuMemExportToShareableHandle)(&number, handle, kind.requestedHandleTypes, 0) == CUDA_SUCCESS) {
      fcntl(number, F_SETFD, FD_CLOEXEC);
      descriptor = Descriptor(number);
    }
    memory_ = map_memory(handle, capacity, device);
  }

  void copy_runs(const char* first, const Packing& packing, StreamHandle stream) const {
    auto* to = static_cast<char*>(memory_.get());
    for (const long long start : packing.starts) {
      check(packing.height == 1 ? cudaMemcpyAsync(to, first + start, packing.width, cudaMemcpyDefault, stream)
                                : cudaMemcpy2DAsync(to, packing.width, first + start, packing.pitch, packing.width,
                                                    packing.height, cudaMemcpyDefault, stream),
            "copy a picture, whose size and pitch may be more than its memory holds");
      to += packing.width * packing.height;
    }
  }

  std::shared_ptr<void> memory_;
  cuda::Event filled_ = cuda::make_event(cudaEventDisableTiming);
};

class Reader final : public DeviceReader {
 public:
  Import import(const Descriptor& descriptor, long long capacity) override {
    cuda::enter_context();
    CUmemGenericAllocationHandle handle = 0;
    check(TT_DRIVER(cuMemImportFromShareableHandle)(&handle, bits_as<void*>(long{descriptor.get()}),
                                                    CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR),
          "open a sender's memory");
    return map_memory(handle, capacity, current_device());
  }

  std::shared_ptr<void> copy(const Import& from, long long bytes) override {
    const std::shared_ptr<void> block = free_block(bytes);
    check(cudaMemcpyAsync(block.get(), from.get(), bytes, cudaMemcpyDeviceToDevice, stream_.get()), "copy a picture");
    check(cudaStreamSynchronize(stream_.get()), "copy a picture");
    return block;
  }

 private:
  struct Block {
    std::shared_ptr<void> memory;
    long long bytes;
  };

  /// Freeing waits for the whole GPU, so a few idle blocks are kept for the pictures to come.
  std::shared_ptr<void> free_block(long long bytes) {
    constexpr int most_idle = 4;
    const auto idle = [](const Block& block) { return block.memory.use_count() == 1; };
    const auto found =
        std::ranges::find_if(blocks_, [&](const Block& block) { return idle(block) && block.bytes == bytes; });
    if (found != blocks_.end()) return found->memory;
    if (std::ranges::count_if(blocks_, idle) > most_idle) std::erase_if(blocks_, idle);
    return blocks_.emplace_back(Block{plain_memory(bytes), bytes}).memory;
  }

  cuda::Stream stream_ = cuda::make_stream();
  std::vector<Block> blocks_;
};

}  // namespace

std::optional<int> device_holding(const void* pointer) {
  // It is on the path of every call, so the driver is looked for only until it has been found.
  static std::atomic<decltype(&cuPointerGetAttributes)> get_attributes = nullptr;
  if (get_attributes == nullptr) {
    if (!Handle<void*, dlclose>(dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD))) return std::nullopt;
    get_attributes = TT_DRIVER(cuPointerGetAttributes);
  }
  // Unlike the runtime's, this call fails where CUDA has not been started.
  std::array asked{CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
  int type = 0;
  int device = 0;
  std::array<void*, 2> answers{&type, &device};
  const CUresult result =
      get_attributes.load()(2, asked.data(), answers.data(), reinterpret_cast<CUdeviceptr>(pointer));
  return result == CUDA_SUCCESS && type == CU_MEMORYTYPE_DEVICE ? std::optional(device) : std::nullopt;
}

std::shared_ptr<void> stay_on_device(int device) {
  return device < 0 || device == current_device() ? nullptr : std::make_shared<OnDevice>(device);
}

DeviceId id_of_device(int device) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, device), "describe its device");
  return std::bit_cast<DeviceId>(properties.uuid);
}

ArrayLayout layout_of_array(cudaArray* array) {
  cudaChannelFormatDesc format{};
  cudaExtent size{};
  check(cudaArrayGetInfo(&format, &size, nullptr, array), "describe an array");
  using enum Number;
  constexpr std::array by_kind{std::array{i8, i16, i32}, std::array{u8, u16, u32}, std::array{f32, f16, f32}};
  if (format.f > cudaChannelFormatKindFloat || size.height == 0 || size.depth > 0)
    throw UsageError("a cudaArray must be 2D and hold plain numbers; of one with planes, give cudaArrayGetPlane's");
  const long long bytes = format.x / 8;
  const long long channels = (format.x + format.y + format.z + format.w) / format.x;
  const auto width = static_cast<long long>(size.width);
  return {
      by_kind.at(format.f).at(bytes / 2),
      {{static_cast<long long>(size.height), width * channels * bytes}, {width, channels * bytes}, {channels, bytes}},
      Axes::hwc};
}

void copy_from_array(cudaArray* from, void* to, long long pitch, StreamHandle stream) {
  const ArrayAxis rows = layout_of_array(from).axes[0];
  check(cudaMemcpy2DFromArrayAsync(to, pitch, from, 0, 0, rows.stride, rows.size, cudaMemcpyDeviceToDevice, stream),
        "copy an array");
}

void copy_to_array(const void* from, long long pitch, cudaArray* to, StreamHandle stream) {
  const ArrayAxis rows = layout_of_array(to).axes[0];
  check(cudaMemcpy2DToArrayAsync(to, 0, 0, from, pitch, rows.stride, rows.size, cudaMemcpyDeviceToDevice, stream),
        "fill an array");
}

std::unique_ptr<DeviceBuffer> DeviceBuffer::make(int device, long long bytes) {
  const OnDevice scope(device);
  return std::make_unique<Buffer>(device, bytes);
}

std::unique_ptr<DeviceReader> DeviceReader::make() { return std::make_unique<Reader>(); }

void DeviceReader::read(const void* from, void* to, long long bytes) {
  const cuda::Stream stream = cuda::make_stream();
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream.get()), "fetch a picture");
  check(cudaStreamSynchronize(stream.get()), "fetch a picture");
}

}  // namespace tt::share
