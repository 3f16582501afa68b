// From a stack and a caller's arrays to the graph that runs on them. Nothing here touches their memory.
#pragma once

#include "engine/runtime/batch.hpp"

namespace tt {

struct ResultShape {
  ImageDesc desc;  ///< Of one picture, which is grey if there are more than four channels.
  long long channels;
};

/// The first pass that mixes channels, or treats one unlike another.
const Pass* first_to_mix_channels(const Graph& graph);

/// `inputs` has no result at its end. Throws a `UsageError` if the source has more channels than the stack can take.
ResultShape result_shape(const Stack& stack, const Batches& inputs);

/// Checks that the result fits, and gives all images the same axes. Channels become one more axis if there are over
/// four or, where `split_planes` allows it, if each is a plane that the stack treats alone.
void arrange(const Stack& stack, Batches& all, bool split_planes);

/// Whether generated kernels can work on arranged images where they lie, a whole batch at a time.
bool can_run_directly(const Stack& stack, const Batches& images);

/// For those. One that is not `moving` is a
/// texture.
Graph direct_graph(const Stack& stack, const Batches& all);

}  // namespace tt
