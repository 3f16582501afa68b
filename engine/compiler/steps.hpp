// The steps of `lower`, in their order.
#pragma once

#include "engine/compiler/program.hpp"

namespace tt {

/// Fuses passes wherever that pays, and ensures that no pass overwrites pixels that it has yet to read.
void fuse_passes(Graph& graph, const LaunchList& list);

/// Fills in `launch.generated`.
void generate_source(Launch& launch, const LaunchList& list);

/// Assigns each intermediate image to a scratch slot.
void place_scratch(Program& program);

// These return an enum value as it is written in generated source.
std::string code_for(Lanes lanes);
std::string code_for(Border border);

}  // namespace tt
