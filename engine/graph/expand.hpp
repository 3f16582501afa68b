// The first half of `make_graph`: names are resolved, and each stage becomes its own passes.
#pragma once

#include <map>

#include "engine/graph/graph.hpp"

namespace tt {

using ImageNames = std::map<std::string, int, std::less<>>;

struct Expansion {
  PassList list;
  std::vector<ContentId> keys;  ///< For each image. Only inputs and the results of stages have one.
  std::vector<Sample> samples;  ///< For each of those, the type that a result made from it has.
  std::vector<int> edited_inputs;
  std::vector<std::pair<std::string, int>> remembered;  ///< Images, by the name that they have at the next frame.
  ImageNames names;                                     ///< Of the inputs and the stages.
  int last_image = 0;

  /// Throws an `Error` for an unknown name.
  int image_of(const std::string& name) const;
};

Expansion expand(const Stack& stack, std::span<const InputDesc> inputs, int edited_stage, int entries = 1);

}  // namespace tt
