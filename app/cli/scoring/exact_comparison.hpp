#pragma once

#include "core/pixels/frame.hpp"
#include "engine/graph/measures.hpp"

namespace tt {

/// Recomputes, from the files' original values, the metrics that rounding to f32 would change. It does nothing unless
/// one of the frames has `exact` values. Both frames must be in host memory and have the same size.
void compare_exactly(const Frame& a, const Frame& b, Comparison& comparison);

}  // namespace tt
