// Numbers as files hold them, and their way into the stored layout.
#pragma once

#include <span>
#include <string>

#include "core/frame.hpp"
#include "media/bytes.hpp"

namespace tt {

/// One channel in a file's bytes. Strides count bytes and may be negative, and nothing need be aligned.
struct FileChannel {
  const char* first = nullptr;
  long long x_stride = 0;
  long long y_stride = 0;
  Number number = Number::u8;
  bool big_endian = false;
};

/// Fills `to`, whose planes hold the channels' type of number.
void read_channels(std::span<const FileChannel> channels, const Frame& to);

/// The same for channels that follow `first` at a fixed distance.
void read_channels(FileChannel first, long long channel_stride, const Frame& to);
inline void read_channels(FileChannel first, long long channel_stride, const ImageView& to) {
  read_channels(first, channel_stride, Frame::over(to, nullptr));
}

/// The same for a picture that starts at `offset` of a file, whose strides are positive. `first.first` is not used. It
/// reads a few megabytes at a time, and skips what lies far between the samples.
void read_channels(const ByteSource& file, long long offset, FileChannel first, long long channel_stride,
                   const Frame& to);

/// Stretches integer samples of 0..`most` over their type's whole range. Returns false if one is above `most`.
bool stretch_samples(const ImageView& view, unsigned most);

/// Turns cyan, magenta, yellow and black, given as 1 for no ink, into rgb, with no colour profile.
void inks_to_rgb(const ImageView& view);

/// Appends the channels of one pixel after another, with no padding.
void append_packed(std::string& bytes, const ImageView& from, bool bottom_up = false);

}  // namespace tt
