// The passes behind `Measures`.
#pragma once

#include "engine/graph/expand.hpp"

namespace tt {

/// Appends them to the stack's own, which end in `result`. The readouts name images that hold their sums.
PlannedMeasures plan_measures(Expansion& expansion, const Stack& stack, int result, const Measures& measures);

/// Appends the pass for the `DifferenceImage` of two images, and gives its result, unless their sizes differ.
std::optional<int> plan_difference(PassList& list, int own, int other);

}  // namespace tt
