#pragma once

#include "core/cuda/device.hpp"
#include "core/exact.hpp"

namespace tt::cuda {

/// As `tt::rounds_integers`, for device memory. For an array of wide integers, it waits for `stream`.
bool rounds_integers_on_device(const ArrayLayout& layout, const void* first, StreamHandle stream);

}  // namespace tt::cuda
