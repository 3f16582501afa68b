#pragma once

#include "engine/runtime/processor.hpp"

namespace tt {

/// All that one result was computed from, beside the stack. It is enough to compute that result again.
struct RunInputs {
  std::vector<NamedFrame> frames;  ///< The source first. None if the source is the scene.
  FrameSerial serial = 0;
  Time time;
  History history;  ///< Empty unless the stack is temporal.
};

}  // namespace tt
