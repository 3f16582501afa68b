// The steps of `lower`, in their order.
#pragma once

#include "engine/compiler/program.hpp"

namespace tt {

/// Leaves as few passes as are worth it, and none that overwrites what it has yet to read.
void fuse_passes(Graph& graph, const LaunchList& list);

/// Fills in `launch.generated`.
void generate_source(Launch& launch, const LaunchList& list);

/// Gives each intermediate image a slot.
void place_scratch(Program& program);

// As generated code spells them.
std::string code_for(Lanes lanes);
std::string code_for(Border border);

}  // namespace tt
