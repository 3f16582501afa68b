// The kernels behind the back end's copies.
#pragma once

#include "core/cuda/device.hpp"
#include "core/pixels/frame.hpp"

namespace tt::cuda {

void unpack_on_device(const Frame& frame, const ImageView& to, StreamHandle stream);
void pack_on_device(const ImageView& from, int top, const Frame& to, StreamHandle stream);
void fetch_words(const ImageView& image, void* to, StreamHandle stream);

}  // namespace tt::cuda
