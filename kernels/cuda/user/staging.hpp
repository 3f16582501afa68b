// Copies between the engine's images and the memory that users' kernels get.
#pragma once

#include "core/cuda/device.hpp"
#include "core/view.hpp"
#include "kernels/user/plain/plan.hpp"

namespace tt::cuda {

/// One channel takes a colour's luma. Integers other than `u8` and `u16` count levels of 255.
void image_to_dense(const ImageView& from, unsigned char* to, const rtc::DenseLayout& layout, StreamHandle stream);
void dense_to_image(const unsigned char* from, const rtc::DenseLayout& layout, const ImageView& to,
                    StreamHandle stream);

/// Fills it with what `checked` leaves in pixels that are never written.
void mark_dense(unsigned char* to, const rtc::DenseLayout& layout, StreamHandle stream);

/// Bit for bit, between images of four floats and the same size.
void copy_bits(const ImageView& from, const ImageView& to, StreamHandle stream);

}  // namespace tt::cuda
