// The passes behind `Measures`.
#pragma once

#include "engine/expand.hpp"

namespace tt {

/// Appends them to the stack's own, which end in `result`. The readouts name images that hold their sums.
PlannedMeasures plan_measures(Expansion& expansion, const Stack& stack, int result, const Measures& measures);

}  // namespace tt
