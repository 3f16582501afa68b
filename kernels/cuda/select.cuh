// Helpers with which kernel selection functions append launches. They all run on the host, and need no GPU.
#pragma once

#include "kernels/cuda/precompiled.cuh"
#include "kernels/cuda/selectors.hpp"

namespace tt::cuda {

template <class Algorithm>
using ReaderFor = std::conditional_t<requires { Algorithm::reads_parameters; }, AnyReaders, AnyReader>;

/// Makes a launch of a generated kernel, whose reader and writer the code generator supplies.
template <class Algorithm>
Launch generated_launch(const Pass& pass, const SetUp<Algorithm>& set_up) {
  return {.pass = pass,
          .kernel = name_of(typeid(Algorithm)),
          .algorithm = Operation(set_up.algorithm),
          .config = set_up.config,
          .cost = pass.cost,
          .generated = {.header = Algorithm::header}};
}

template <class In, class Out, class Algorithm>
Launch precompiled_launch(const Pass& pass, const SetUp<Algorithm>& set_up) {
  return {.pass = pass,
          .kernel = name_of(typeid(Algorithm)),
          .algorithm = Operation(set_up.algorithm),
          .config = set_up.config,
          .cost = pass.cost,
          .function = reinterpret_cast<const void*>(&precompiled<Algorithm, In, Out>),
          .encoded_steps = encode_steps(pass)};
}

/// Makes a launch of a generated kernel if that gains anything, and otherwise of a precompiled kernel with the first
/// writer of `Out` and `Others` that supports the pass. The last writer must support every remaining pass.
template <class Out = AnyWriter, class... Others, class Algorithm>
Launch launch_of(const LaunchList& list, const Pass& pass, const SetUp<Algorithm>& set_up) {
  if (list.needs_generated_kernel(pass)) return generated_launch(pass, set_up);
  if constexpr (sizeof...(Others) > 0) {
    if (!Out::suits(list, pass)) return launch_of<Others...>(list, pass, set_up);
  }
  return precompiled_launch<ReaderFor<Algorithm>, Out>(pass, set_up);
}

/// Configures the algorithm and appends its launch. Always returns true, for a `Selector` to return in turn.
template <class Algorithm, class... Outs>
bool add(LaunchList& list, const Pass& pass, const auto& gather, bool vertical = false) {
  Launch launch = launch_of<Outs...>(list, pass, Algorithm::set_up(gather, job_of(list, pass, vertical)));
  launch.vertical = vertical;
  return append(list, std::move(launch));
}

/// Like `add`, but may split a costly pass into bands of rows. The algorithm must apply `Dispatch::first_block_row`.
template <class Algorithm>
bool add_in_bands(LaunchList& list, const Pass& pass, const auto& gather, bool vertical = false) {
  Launch launch = launch_of(list, pass, Algorithm::set_up(gather, job_of(list, pass, vertical)));
  launch.vertical = vertical;
  return append(list, std::move(launch), true);
}

}  // namespace tt::cuda
