#pragma once

#include "core/cuda/device.hpp"
#include "core/pixels/exact.hpp"

namespace tt::cuda {

/// The device version of `tt::rounds_integers`: whether conversion to f32 would change an integer of the array. For an
/// array of wide integers, it synchronises with `stream`.
bool rounds_integers_on_device(const ArrayLayout& layout, const void* first, StreamHandle stream);

}  // namespace tt::cuda
