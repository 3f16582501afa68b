#pragma once

#include "engine/runtime/processor.hpp"

namespace tt {

/// Everything, apart from the stack, that one result was computed from. It is enough to reproduce that result.
struct RunInputs {
  std::vector<NamedFrame> frames;  ///< The input frames, the source first. Empty if the source is the scene.
  FrameSerial serial = 0;
  Time time;
  History history;  ///< Empty unless the stack is temporal.
};

}  // namespace tt
