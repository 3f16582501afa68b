// Owners of the CUDA runtime's objects. All of them belong to the calling thread's device.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "core/handle.hpp"
#include "core/view.hpp"

namespace tt::cuda {

/// Throws an `Error` that starts with "CUDA could not `what`", and clears the runtime's record of the error.
/// Where memory ran out, it is an `OutOfMemory`.
void check(cudaError_t result, const char* what);

using Stream = Handle<cudaStream_t, cudaStreamDestroy>;
using Event = Handle<cudaEvent_t, cudaEventDestroy>;
using DeviceMemory = Handle<void*, cudaFree>;
using Array = Handle<cudaArray_t, cudaFreeArray>;
using PinnedMemory = Handle<void*, cudaFreeHost>;
using TextureObject = Handle<cudaTextureObject_t, cudaDestroyTextureObject>;
using SurfaceObject = Handle<cudaSurfaceObject_t, cudaDestroySurfaceObject>;

/// A stream that does not wait for the default one.
Stream make_stream();
Event make_event(unsigned flags = cudaEventDefault);
DeviceMemory allocate_device(std::size_t bytes);
Array allocate_array(const ImageDesc& desc);  ///< One that surfaces can write.
PinnedMemory allocate_pinned(std::size_t bytes);

int device_attribute(cudaDeviceAttr attribute);

cudaChannelFormatDesc channel_description(Format format);

/// Whether a texture gives integer samples as they are stored, or scaled to 0..1.
enum class Fetch : std::uint8_t { stored, scaled };

/// Unfiltered, in pixel coordinates, clamped at the edges.
TextureObject make_texture(cudaArray_t array, Format format, Fetch fetch);

/// The same, laid over the device memory of `view`. Throws unless that `suits_texture`.
TextureObject make_texture(const ImageView& view, Fetch fetch);

bool suits_texture(const ImageView& view);

SurfaceObject make_surface(cudaArray_t array);

}  // namespace tt::cuda
