// Y'CbCr pictures: what their tags say, and their way to and from RGB on the host. The arithmetic is core/planes.hpp's,
// which a GPU runs on the pictures of NVDEC.
#pragma once

#include "core/frame.hpp"
#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// Whether the two functions below take it: Y'CbCr of 8 to 16 bits, in this machine's byte order.
bool is_plain_yuv(int format);

/// `format` is that of its planes. With no matrix in its tags, one of HD size is BT.709 and a smaller one BT.601.
YuvPlanes yuv_of(const AVFrame& picture, int format, std::optional<YuvMatrix> matrix = {});

/// `to` has four channels in memory, of `u8` for a picture of 8 bits and otherwise of `u16`.
void yuv_to_rgb(const AVFrame& picture, const YuvPlanes& yuv, const ImageView& to);

/// By the tags of `to`, which has its pixels, in three planes of limited range, with chroma on the left.
void rgb_to_yuv(const ImageView& from, AVFrame& to);

}  // namespace tt::video
