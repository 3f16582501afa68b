// Interprets the tags of Y'CbCr frames, and converts them to and from RGB on the host. The arithmetic is in
// core/pixels/planes.hpp, and also runs on the GPU for frames from NVDEC.
#pragma once

#include "core/pixels/frame.hpp"
#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// Whether `yuv_of` and `yuv_to_rgb` support this pixel format: Y'CbCr of 8 to 16 bits, in native byte order.
bool is_plain_yuv(int format);

/// Returns a frame's conversion parameters. `format` is the pixel format of its planes. If its tags state no matrix, HD
/// sizes use BT.709 and smaller ones BT.601.
YuvPlanes yuv_of(const AVFrame& picture, int format, std::optional<YuvMatrix> matrix = {});

/// Converts a frame to RGB. `to` must have four stored channels, of `u8` for an 8-bit frame and otherwise of `u16`.
void yuv_to_rgb(const AVFrame& picture, const YuvPlanes& yuv, const ImageView& to);

/// Converts RGB to Y'CbCr as the tags of `to` specify. `to` must already have its pixel buffers: three planes, in
/// limited range, with left-sited chroma.
void rgb_to_yuv(const ImageView& from, AVFrame& to);

}  // namespace tt::video
