#pragma once

#include "engine/graph/graph.hpp"
#include "kernels/launch.hpp"

namespace tt {

/// Scratch memory that is shared by intermediate images whose lifetimes do not overlap.
struct ScratchSlot {
  ImageDesc desc;  ///< If the slot has a texture object, this and `layout` describe the image to request from the pool.
  Layout layout;
  long long bytes = 0;
  long long offset = 0;  ///< If the slot has no texture object, its offset in the program's single scratch block.
};

/// An executable plan: the graph after fusion, its kernel launches in order, and their memory.
struct Program : Graph {
  Target target;
  std::vector<Launch> launches;
  std::vector<ScratchSlot> slots;
  std::vector<std::string> pass_names;
  bool provisional = false;  ///< This is a temporary program, used while the generated kernels are being compiled.

  /// The names of the stages that have work in a pass, in the stack's order.
  std::vector<std::string> stages_of(const Pass& pass) const;

  bool reads_input(std::size_t number) const { return images.at(number).last_use >= 0; }
  bool has_user_kernels() const;
  double cost() const;
  long long scratch_bytes() const;

  /// The total bytes of all images that a run holds, including the inputs and the result.
  long long memory() const;
};

/// Lowers a graph to a program: fuses passes, chooses kernels, writes the source of generated kernels, and assigns all
/// scratch memory. It is a pure function, and needs no GPU.
Program lower(Graph graph, const Target& target);

/// A launch's kernel name for display, such as "Strip<4, true, 4>: BlurStencil<3>, SobelStencil<0>".
std::string kernel_name(const Launch& launch);

}  // namespace tt
