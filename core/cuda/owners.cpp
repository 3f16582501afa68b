#include "core/cuda/owners.hpp"

#include "core/cuda/device.hpp"
#include "core/error.hpp"

namespace tt::cuda {
namespace {

void check_allocation(cudaError_t result, std::size_t bytes, const char* kind) {
  if (result == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    throw OutOfMemory("out of {} memory: an image needs {} MiB", kind, mebibytes(static_cast<long long>(bytes)));
  }
  check(result, "allocate memory");
}

cudaResourceDesc resource_of(cudaArray_t array) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  return resource;
}

TextureObject texture_of(const cudaResourceDesc& resource, Format format, Fetch fetch) {
  cudaTextureDesc sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModePoint;
  const bool scaled = fetch == Fetch::scaled && !is_float(format.sample);
  sampling.readMode = scaled ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  TextureObject texture;
  check(cudaCreateTextureObject(texture.out(), &resource, &sampling, nullptr), "make a texture object");
  return texture;
}

}  // namespace

void check(cudaError_t result, const char* what) {
  if (result == cudaSuccess) return;
  cudaGetLastError();
  if (result == cudaErrorMemoryAllocation) throw OutOfMemory("CUDA could not {}: out of GPU memory", what);
  throw Error("CUDA could not {}: {} (error {})", what, cudaGetErrorString(result), static_cast<int>(result));
}

Stream make_stream() {
  Stream stream;
  check(cudaStreamCreateWithFlags(stream.out(), cudaStreamNonBlocking), "make a stream");
  return stream;
}

Event make_event(unsigned flags) {
  Event event;
  check(cudaEventCreateWithFlags(event.out(), flags), "make an event");
  return event;
}

DeviceMemory allocate_device(std::size_t bytes) {
  DeviceMemory memory;
  check_allocation(cudaMalloc(memory.out(), bytes), bytes, "GPU");
  return memory;
}

Array allocate_array(const ImageDesc& desc) {
  const cudaChannelFormatDesc channels = channel_description(desc.format);
  Array array;
  check_allocation(cudaMallocArray(array.out(), &channels, desc.width, desc.height, cudaArraySurfaceLoadStore),
                   desc.byte_size(), "GPU");
  return array;
}

PinnedMemory allocate_pinned(std::size_t bytes) {
  PinnedMemory memory;
  check_allocation(cudaMallocHost(memory.out(), bytes), bytes, "pinned");
  return memory;
}

int device_attribute(cudaDeviceAttr attribute) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, attribute, current_device()), "describe its device");
  return value;
}

cudaChannelFormatDesc channel_description(Format format) {
  const auto bits = [&](int channel) { return channel < format.stored_channels() ? 8 * size_of(format.sample) : 0; };
  return {bits(0), bits(1), bits(2), bits(3),
          is_float(format.sample) ? cudaChannelFormatKindFloat : cudaChannelFormatKindUnsigned};
}

TextureObject make_texture(cudaArray_t array, Format format, Fetch fetch) {
  return texture_of(resource_of(array), format, fetch);
}

bool suits_texture(const ImageView& view) {
  return reinterpret_cast<std::uintptr_t>(view.data) % device_attribute(cudaDevAttrTextureAlignment) == 0 &&
         view.pitch % device_attribute(cudaDevAttrTexturePitchAlignment) == 0 &&
         view.pitch <= device_attribute(cudaDevAttrMaxTexture2DLinearPitch);
}

TextureObject make_texture(const ImageView& view, Fetch fetch) {
  if (!suits_texture(view)) {
    throw Error("a texture needs its pointer aligned to {} bytes and its pitch to {}, but they are {} and {}",
                device_attribute(cudaDevAttrTextureAlignment), device_attribute(cudaDevAttrTexturePitchAlignment),
                fmt::ptr(view.data), view.pitch);
  }
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {view.data, channel_description(view.desc.format), static_cast<std::size_t>(view.desc.width),
                          static_cast<std::size_t>(view.desc.height), static_cast<std::size_t>(view.pitch)};
  return texture_of(resource, view.desc.format, fetch);
}

SurfaceObject make_surface(cudaArray_t array) {
  const cudaResourceDesc resource = resource_of(array);
  SurfaceObject surface;
  check(cudaCreateSurfaceObject(surface.out(), &resource), "make a surface object");
  return surface;
}

}  // namespace tt::cuda
