#pragma once

#include "core/format.hpp"

namespace tt {

/// A pointwise filter with its values, as a precompiled kernel takes it.
struct EncodedStep {
  static constexpr int max_steps = 12;  ///< In one pass. With `max_inputs`, this keeps a launch's arguments small.
  static constexpr int max_inputs = 4;

  short kind;         ///< Its place in `StepTypes`.
  short first_input;  ///< Where its image parameters start among those of the pass's steps.
  Lanes lanes;        ///< Of its result.
  unsigned filter[26];
};

}  // namespace tt
