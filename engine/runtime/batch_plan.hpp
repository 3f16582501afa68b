// Builds the graph that runs a stack on the caller's arrays. Nothing here accesses the arrays' memory.
#pragma once

#include "engine/runtime/batch.hpp"

namespace tt {

struct ResultShape {
  ImageDesc desc;  ///< Describes one image. With more than four channels, it describes a single channel.
  long long channels;
};

/// Returns the first pass that mixes channels or treats them differently, or null if there is none.
const Pass* first_to_mix_channels(const Graph& graph);

/// Returns the shape of the stack's result. `inputs` does not include the result. Throws a `UsageError` if the source
/// has more channels than the stack supports.
ResultShape result_shape(const Stack& stack, const Batches& inputs);

/// Validates the result's shape, and broadcasts all images to the same batch axes. The channels become another batch
/// axis if there are more than four. With `split_planes`, they also do if they are planar and the stack processes each
/// independently.
void arrange(const Stack& stack, Batches& all, bool split_planes);

/// Whether generated kernels can process the images directly, with no staging, a whole batch per launch. Call `arrange`
/// first.
bool can_run_directly(const Stack& stack, const Batches& images);

/// Builds the graph for images that satisfy `can_run_directly`. An input that is not `dynamic` is read as a texture.
Graph direct_graph(const Stack& stack, const Batches& all);

}  // namespace tt
