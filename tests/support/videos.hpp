// Test videos, made and checked by FFmpeg's own programs.
#pragma once

#include <arpa/inet.h>

#include <cmath>

#include "core/error.hpp"
#include "core/param.hpp"
#include "tests/support/files.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/sandbox.hpp"

namespace tt::test {

/// Runs `command`, whose words are split by spaces, and gives its output.
inline std::string output_of(const TemporaryFolder& folder, const std::string& command) {
  const Finished finished = Process(split(command, " "), folder.path()).wait();
  if (finished.status != 0) throw Error("{}: {}", command, finished.err);
  return finished.out;
}

inline void ffmpeg(const TemporaryFolder& folder, const std::string& arguments) {
  output_of(folder, "ffmpeg -v error -nostdin -y " + arguments);
}

/// Returns an MP4 file with another display matrix, whose entries are -1, 0 or 1. FFmpeg's option for that differs by
/// version.
inline std::string with_display_matrix(std::string mp4, const std::array<int, 4>& matrix) {
  const auto fixed = [&](int i) { return htonl(matrix.at(i) * 0x10000); };
  return mp4.replace(mp4.find("tkhd") + 44, 20, bytes_of(std::vector{fixed(0), fixed(1), 0U, fixed(2), fixed(3)}));
}

/// Quarter turns both ways, a half turn and a mirror.
inline constexpr std::array<std::array<int, 4>, 4> display_matrices{
    {{0, 1, -1, 0}, {0, -1, 1, 0}, {-1, 0, 0, -1}, {-1, 0, 0, 1}}};

/// An FFmpeg input of 50 grey frames in two seconds, which `number_of` tells apart. More filters may be appended.
inline const std::string counting =
    "-f lavfi -i nullsrc=s=64x48:r=25:d=2,format=gbrp,geq=r=N*5:g=N*5:b=N*5,format=yuv420p";

inline int number_of(const Frame& frame) { return static_cast<int>(std::lround(pixel_at(frame, 9, 9).g * 255 / 5)); }

/// Gives `counting` a variable frame rate: a frame's time grows with the square of its number.
inline const std::string uneven = ",settb=1/1000,setpts=N*N+10*N -fps_mode passthrough -enc_time_base 1:1000";

}  // namespace tt::test
