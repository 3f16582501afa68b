#pragma once

#include "core/pixels/format.hpp"

namespace tt {

/// A pointwise filter and its parameter values, encoded as an argument of a precompiled kernel.
struct EncodedStep {
  static constexpr int max_steps = 12;  ///< The limit per pass. With `max_inputs`, it keeps a launch's arguments small.
  static constexpr int max_inputs = 4;

  short kind;         ///< The index of the filter's type in `StepTypes`.
  short first_input;  ///< The index of the step's first image parameter among those of all the pass's steps.
  Lanes lanes;        ///< The channel layout of the step's result.
  unsigned filter[26];
};

}  // namespace tt
