// What a family's selection function needs to append launches. All of it runs on the host, and needs no GPU.
#pragma once

#include "kernels/cuda/precompiled.cuh"
#include "kernels/cuda/selectors.hpp"

namespace tt::cuda {

template <class Algorithm>
using ReaderFor = std::conditional_t<requires { Algorithm::reads_parameters; }, AnyReaders, AnyReader>;

/// For an algorithm that has one of the layouts of pixelwise/quad_layout.cuh.
template <class Dealt>
LaunchConfig config_of(const ImageDesc& desc) {
  const int2 grid = Dealt::grid(desc);
  return {{grid.x, grid.y}, {Dealt::threads}};
}

/// A launch that gets its reader and its writer from the generator.
template <class Algorithm>
Launch generated_launch(const Pass& pass, const Algorithm& algorithm, const LaunchConfig& config) {
  return {.pass = pass,
          .kernel = name_of(typeid(Algorithm)),
          .algorithm = Operation(algorithm),
          .config = config,
          .cost = pass.cost,
          .generated = {.header = Algorithm::header}};
}

template <class In, class Out, class Algorithm>
Launch precompiled_launch(const Pass& pass, const Algorithm& algorithm, const LaunchConfig& config) {
  return {.pass = pass,
          .kernel = name_of(typeid(Algorithm)),
          .algorithm = Operation(algorithm),
          .config = config,
          .cost = pass.cost,
          .function = reinterpret_cast<const void*>(&precompiled<Algorithm, In, Out>),
          .encoded_steps = encode_steps(pass)};
}

/// Generated if that gains anything, and otherwise precompiled with the first of the writers that suits the pass. The
/// last must suit any that is left.
template <class Out = AnyWriter, class... Others, class Algorithm>
Launch launch_of(const LaunchList& list, const Pass& pass, const Algorithm& algorithm, const LaunchConfig& config) {
  if (list.needs_generated_kernel(pass)) return generated_launch(pass, algorithm, config);
  if constexpr (sizeof...(Others) > 0) {
    if (!Out::suits(list, pass)) return launch_of<Others...>(list, pass, algorithm, config);
  }
  return precompiled_launch<ReaderFor<Algorithm>, Out>(pass, algorithm, config);
}

/// Appends that, and returns true for a `Selector` to hand on.
template <class... Outs>
bool add(LaunchList& list, const Pass& pass, const auto& algorithm, const LaunchConfig& config) {
  return append(list, launch_of<Outs...>(list, pass, algorithm, config));
}

/// The same for a costly pass, whose algorithm heeds `Dispatch::first_block_row`.
inline bool add_in_bands(LaunchList& list, const Pass& pass, const auto& algorithm, const LaunchConfig& config) {
  return append(list, launch_of(list, pass, algorithm, config), true);
}

}  // namespace tt::cuda
