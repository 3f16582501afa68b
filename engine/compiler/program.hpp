#pragma once

#include "engine/graph/graph.hpp"
#include "kernels/launch.hpp"

namespace tt {

/// Memory that intermediate images take turns in.
struct ScratchSlot {
  ImageDesc desc;  ///< With `layout`, what the pool is asked for if it has a texture object.
  Layout layout;
  long long bytes = 0;
  long long offset = 0;  ///< Otherwise, where it lies in the program's one block.
};

/// All that runs: the graph after fusion, its launches in their order, and their memory.
struct Program : Graph {
  Target target;
  std::vector<Launch> launches;
  std::vector<ScratchSlot> slots;
  std::vector<std::string> pass_names;
  bool provisional = false;  ///< It stands in for one whose kernels are being compiled.

  /// The names of the stages that have work in a pass, in the stack's order.
  std::vector<std::string> stages_of(const Pass& pass) const;

  bool reads_input(std::size_t number) const { return images.at(number).last_use >= 0; }
  bool has_user_kernels() const;
  double cost() const;
  long long scratch_bytes() const;

  /// The bytes of every image that a run holds, the inputs and the result too.
  long long memory() const;
};

/// Fuses passes, chooses kernels, writes the source of generated ones, and places all scratch memory. It is a pure
/// function, and needs no GPU.
Program lower(Graph graph, const Target& target);

/// Such as "Strip<4, true, 4>: BlurStencil<3>, SobelStencil<0>".
std::string kernel_name(const Launch& launch);

}  // namespace tt
