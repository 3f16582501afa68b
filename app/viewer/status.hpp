#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/mode.hpp"
#include "engine/pass_timer.hpp"

namespace tt {

/// What the UI shows that is not in the document.
struct Status {
  ModeChoice mode;
  std::string device;
  std::optional<ImageDesc> shown;
  std::map<std::string, StageTime> times;
  std::string error;  ///< Why the picture is not the stack's result, for as long as that holds.
  std::string busy;   ///< What has been taking a while.
  double frame_rate = 0;
};

}  // namespace tt
