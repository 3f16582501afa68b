// The planner's first half: names are resolved, and each stage becomes its own passes.
#pragma once

#include "engine/plan.hpp"

namespace tt {

struct Expansion {
  PassList list;
  std::vector<ContentId> keys;  ///< For each image. Only inputs and the results of stages have one.
  std::vector<Sample> samples;  ///< For each of those, the type that a result made from it has.
  std::vector<int> edited_inputs;
  std::vector<std::pair<int, int>> remembered;  ///< Stages, and their images.
  int last_image = 0;
};

Expansion expand(const Stack& stack, std::span<const InputDesc> inputs, int edited_stage);

}  // namespace tt
