// Converts samples from a file's layout and byte order to the stored (interleaved) layout.
#pragma once

#include <span>
#include <string>

#include "core/pixels/frame.hpp"
#include "media/bytes.hpp"

namespace tt {

/// One channel within a file's bytes. Strides are in bytes and may be negative. No alignment is required.
struct FileChannel {
  const char* first = nullptr;
  long long x_stride = 0;
  long long y_stride = 0;
  Number number = Number::u8;
  bool big_endian = false;
};

/// Copies the channels into `to`, whose planes must have the same element type.
void read_channels(std::span<const FileChannel> channels, const Frame& to);

/// Copies channels that start at `first` and are `channel_stride` bytes apart into `to`.
void read_channels(FileChannel first, long long channel_stride, const Frame& to);
inline void read_channels(FileChannel first, long long channel_stride, const ImageView& to) {
  read_channels(first, channel_stride, Frame::over(to, nullptr));
}

/// Reads the channels of an image that starts at `offset` in `file` into `to`. The strides must be positive, and
/// `first.first` is ignored. It reads a few megabytes at a time, and skips large gaps between samples.
void read_channels(const ByteSource& file, long long offset, FileChannel first, long long channel_stride,
                   const Frame& to);

/// Rescales integer samples from 0..`most` to their type's full range. Returns false if a sample exceeds `most`.
bool stretch_samples(const ImageView& view, unsigned most);

/// Converts CMYK, where 1 means no ink, to RGB in place, without a colour profile.
void inks_to_rgb(const ImageView& view);

/// Appends the pixels to `bytes` with interleaved channels and no padding.
void append_packed(std::string& bytes, const ImageView& from, bool bottom_up = false);

}  // namespace tt
