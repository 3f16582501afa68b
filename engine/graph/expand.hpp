// The first half of `make_graph`: resolves image names, and expands each stage into its passes.
#pragma once

#include <map>

#include "engine/graph/graph.hpp"

namespace tt {

using ImageNames = std::map<std::string, int, std::less<>>;

struct Expansion {
  PassList list;
  std::vector<ContentId> keys;  ///< Each image's cache key. Only inputs and stage results have one.
  std::vector<Sample> samples;  ///< For each input and stage result, the sample type of a final result derived from it.
  std::vector<int> edited_inputs;
  /// The images kept for the next frame, each with the input name that it has there.
  std::vector<std::pair<std::string, int>> saved_states;
  ImageNames names;  ///< The image number of each input and stage.
  int last_image = 0;

  /// Returns the image number of an input or a stage. Throws an `Error` for an unknown name.
  int image_of(const std::string& name) const;
};

Expansion expand(const Stack& stack, std::span<const InputDesc> inputs, int edited_stage, int entries = 1);

}  // namespace tt
