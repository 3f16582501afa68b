// Launches that are host functions (`Launch::HostCall`) rather than kernels. Neither can be captured in a CUDA graph.
#pragma once

#include "kernels/launch.hpp"

namespace tt::cuda {

/// Queues a `FourierTransform`. cuFFT is loaded on first use.
void transform_with_cufft(const Launch& launch, std::span<const ImageView> images, StreamHandle stream);

/// Waits for the stream, and throws if `Components` has counted too many regions in any entry of the batch.
void check_region_count(const Launch& launch, std::span<const ImageView> images, StreamHandle stream);

}  // namespace tt::cuda
