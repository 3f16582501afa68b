// Copies between the engine's images and the memory that users' kernels get.
#pragma once

#include "core/cuda/device.hpp"
#include "core/pixels/view.hpp"
#include "kernels/user/plain/plan.hpp"

namespace tt::cuda {

/// Converts an image to a plain kernel's layout. A single-channel layout gets the luma of a colour image. For integer
/// types other than `u8` and `u16`, the value 1 maps to 255.
void image_to_dense(const ImageView& from, unsigned char* to, const rtc::DenseLayout& layout, StreamHandle stream);
void dense_to_image(const unsigned char* from, const rtc::DenseLayout& layout, const ImageView& to,
                    StreamHandle stream);

/// Fills the memory with the pattern by which checked mode shows pixels that are never written.
void mark_dense(unsigned char* to, const rtc::DenseLayout& layout, StreamHandle stream);

/// Copies bit for bit between two images of the same size with four float channels.
void copy_bits(const ImageView& from, const ImageView& to, StreamHandle stream);

}  // namespace tt::cuda
