// Test videos, made and checked by FFmpeg's own programs.
#pragma once

#include <cmath>

#include "core/error.hpp"
#include "core/param.hpp"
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

/// An FFmpeg input of 50 grey frames in two seconds, which `number_of` tells apart. More filters may be appended.
inline const std::string counting =
    "-f lavfi -i nullsrc=s=64x48:r=25:d=2,format=gbrp,geq=r=N*5:g=N*5:b=N*5,format=yuv420p";

inline int number_of(const Frame& frame) { return static_cast<int>(std::lround(pixel_at(frame, 9, 9).g * 255 / 5)); }

/// Gives `counting` a variable frame rate: a frame's time grows with the square of its number.
inline const std::string uneven = ",settb=1/1000,setpts=N*N+10*N -fps_mode passthrough -enc_time_base 1:1000";

}  // namespace tt::test
