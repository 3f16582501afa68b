// RAII owners of CUDA runtime objects. All objects are created on the calling thread's current device.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "core/handle.hpp"
#include "core/pixels/view.hpp"

namespace tt::cuda {

/// If `result` is an error, clears the runtime's last error and throws an `Error` that starts with "CUDA could not
/// `what`". If memory ran out, the exception is an `OutOfMemory`.
void check(cudaError_t result, const char* what);

using Stream = Handle<cudaStream_t, cudaStreamDestroy>;
using Event = Handle<cudaEvent_t, cudaEventDestroy>;
using DeviceMemory = Handle<void*, cudaFree>;
using Array = Handle<cudaArray_t, cudaFreeArray>;
using PinnedMemory = Handle<void*, cudaFreeHost>;
using TextureObject = Handle<cudaTextureObject_t, cudaDestroyTextureObject>;
using SurfaceObject = Handle<cudaSurfaceObject_t, cudaDestroySurfaceObject>;

/// Creates a non-blocking stream, which does not synchronise with the default stream.
Stream make_stream();
Event make_event(unsigned flags = cudaEventDefault);
DeviceMemory allocate_device(std::size_t bytes);
Array allocate_array(const ImageDesc& desc);  ///< The array supports surface writes.
PinnedMemory allocate_pinned(std::size_t bytes);

int device_attribute(cudaDeviceAttr attribute);

cudaChannelFormatDesc channel_description(Format format);

/// A texture's read mode: integer samples are returned as stored, or normalised to 0..1.
enum class Fetch : std::uint8_t { stored, scaled };

/// Creates a texture object with point sampling, unnormalised coordinates and clamp addressing.
TextureObject make_texture(cudaArray_t array, Format format, Fetch fetch);

/// Creates a texture object over the pitched device memory of `view`, with point sampling, unnormalised coordinates and
/// clamp addressing. Throws unless `suits_texture(view)`.
TextureObject make_texture(const ImageView& view, Fetch fetch);

bool suits_texture(const ImageView& view);

SurfaceObject make_surface(cudaArray_t array);

}  // namespace tt::cuda
