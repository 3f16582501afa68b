#pragma once

#include "core/frame.hpp"
#include "engine/graph/measures.hpp"

namespace tt {

/// Works out again, from the files' own numbers, the figures that rounding to f32 would change. It does nothing unless
/// one of the frames, which lie in host memory and have one size, is `exact`.
void compare_exactly(const Frame& a, const Frame& b, Comparison& comparison);

}  // namespace tt
