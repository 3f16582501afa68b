// Numbers as files hold them, and their way into the stored layout.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/view.hpp"

namespace tt {

/// The first four are stored as they are, and are in the order of `Sample`. The others become f32, unscaled.
enum class Number : std::uint8_t { u8, u16, f16, f32, f64, u32, u64, i8, i16, i32, i64 };

constexpr Number as_number(Sample sample) { return static_cast<Number>(sample); }
constexpr Sample stored_as(Number number) { return number < Number::f32 ? static_cast<Sample>(number) : Sample::f32; }
int size_of(Number number);

/// One channel in a file's bytes. Strides count bytes and may be negative, and nothing need be aligned.
struct FileChannel {
  const char* first = nullptr;
  long long x_stride = 0;
  long long y_stride = 0;
  Number number = Number::u8;
  bool big_endian = false;
};

/// Fills `to`, whose sample type is `stored_as` the channels' numbers.
void read_channels(std::span<const FileChannel> channels, const ImageView& to);

/// The same for channels that follow `first` at a fixed distance.
void read_channels(FileChannel first, long long channel_stride, const ImageView& to);

/// Stretches integer samples of 0..`most` over their type's whole range. Returns false if one is above `most`.
bool stretch_samples(const ImageView& view, unsigned most);

/// Turns cyan, magenta, yellow and black, given as 1 for no ink, into rgb, with no colour profile.
void inks_to_rgb(const ImageView& view);

/// Appends the channels of one pixel after another, with no padding.
void append_packed(std::string& bytes, const ImageView& from, bool bottom_up = false);

}  // namespace tt
