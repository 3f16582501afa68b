#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/frame.hpp"

namespace tt::bench {

struct Target {
  enum class Unit : std::uint8_t { copies, times_faster_than_peer, times_peer };
  double value;
  Unit unit;
};

struct Case {
  std::string name;
  std::vector<std::string> stages;
  Target target;
  ImageDesc desc{3840, 2160};
  bool in_place = false;
  bool whole_frame = false;  ///< Timed by the clock, with map, unmap, blit and glFinish.
};

struct Result {
  double us = 0;
  std::string peer;  ///< Empty if there is none.
  double peer_us = 0;
  double copy_us = 0;
};

std::vector<Case> all_cases();

Result run_kernel_case(const Case& which);
Result run_frame_case(const Case& which);

/// Throws unless `result` is within one 8-bit level of what the CPU back end makes of `source`.
void check_against_cpu(const Case& which, const Frame& source, const Frame& result);

}  // namespace tt::bench
