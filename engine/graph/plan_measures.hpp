// Plans the passes that compute `Measures`.
#pragma once

#include "engine/graph/expand.hpp"

namespace tt {

/// Appends the measurement passes to the stack's passes, whose output is image `result`. The returned readouts name the
/// images that hold the reductions' results.
PlannedMeasures plan_measures(Expansion& expansion, const Stack& stack, int result, const Measures& measures);

/// Appends the pass that computes the `DifferenceImage` of two images, and returns its output image. Returns nothing if
/// their sizes differ.
std::optional<int> plan_difference(PassList& list, int own, int other);

}  // namespace tt
