// Kernel launches as plain data, and the list to which a device's kernel selection functions append them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/cuda/device.hpp"
#include "kernels/cuda/set_up.hpp"
#include "kernels/layout.hpp"
#include "kernels/pass.hpp"
#include "kernels/sdk/step.hpp"
#include "kernels/target.hpp"

namespace tt {

/// One stencil in a chain that a single kernel runs, with the pointwise steps between it and the next stencil.
struct ChainLink {
  std::string stencil;  ///< The name of the stencil's C++ type.
  Operation values;
  std::vector<Step> steps;
  std::vector<int> parts;  ///< The parts (`Operation::part`) that `values` come from.
};

struct Launch {
  /// The launch's inputs, output and steps. This may be only a piece of one of the graph's passes.
  Pass pass;
  int of_pass = 0;  ///< The index of the graph's pass that this launch belongs to.

  std::string kernel;  ///< The algorithm's C++ type, or a CPU kernel's name.
  Operation algorithm;
  std::vector<ChainLink> chain;  ///< Stencils that are extra template arguments of the algorithm.
  bool vertical = false;         ///< For a separable pass, whether this launch is the vertical half.

  LaunchConfig config;
  int first_block_row = 0;
  int first_entry = 0;
  double cost = 0;  ///< The approximate number of pixels that the launch reads.

  /// The kernel: a `cpu::Kernel`, a precompiled `__global__` function or, once it is linked, a generated one.
  const void* function = nullptr;
  std::vector<EncodedStep> encoded_steps;  ///< The pass's steps in the form that a precompiled kernel takes.

  /// A host function that runs instead of a kernel, where a library does the work or the host must inspect a result.
  using HostCall = void (*)(const Launch& launch, std::span<const ImageView> images, StreamHandle stream);
  HostCall host_call = nullptr;

  /// The source and arguments of a kernel that is generated at run time.
  struct Generated {
    std::string header;  ///< The path of the header that defines the algorithm.
    std::string source;
    std::string definition;  ///< The type aliases and the kernel from `source`, without the preamble.
    std::string entry_point;
    std::vector<int> operands;  ///< The numbers of the images that the kernel is passed, in order.
    std::vector<unsigned char> values;

    struct ValueSource {
      std::vector<int> parts;
      bool of_stencil;
    };
    std::vector<ValueSource> value_sources;  ///< Where each entry of `values` comes from.
  } generated;

  bool is_generated() const { return !generated.header.empty(); }
};

/// An image's description and memory layout, which is all that kernel selection needs.
struct Operand {
  ImageDesc desc;
  Layout layout;
  /// For a selector's scratch image, the images that give it its width and its height.
  std::array<int, 2> sides_of{-1, -1};
};

class LaunchList {
 public:
  Target target;
  int entries = 1;       ///< The batch size.
  bool textured = true;  ///< Whether intermediate images have texture objects.
  std::vector<Operand> images;
  std::vector<Launch> launches;

  ImageDesc desc(int image) const { return images.at(image).desc; }
  Layout layout(int image) const { return images.at(image).layout; }

  /// Adds a temporary image that lives only between the launches of one pass.
  int add_scratch(const ImageDesc& desc, Backing backing = Backing::fastest);

  /// Adds a temporary image with the width of image `width_of` and the height of image `height_of`.
  int add_scratch(const ImageDesc& like, int width_of, int height_of);

  /// Whether a precompiled kernel cannot run the pass, or would run its steps more slowly.
  bool needs_generated_kernel(const Pass& pass) const;

  struct Half {
    Pass pass;
    bool vertical;
  };

  /// Splits a separable pass into two 1D passes with a scratch image between them. The horizontal pass comes first,
  /// unless the other order needs less scratch.
  std::array<Half, 2> split_axes(const Pass& pass, Sample between = Sample::f32);
};

/// Appends a pass's launches and returns true, or returns false if the selector's kernels do not apply to the pass.
using Selector = bool (*)(LaunchList& list, const Pass& pass);

std::vector<EncodedStep> encode_steps(const Pass& pass);

namespace cpu {

void select(LaunchList& list, const Pass& pass);

}

// The pass compiler's queries about the CUDA kernels. None of them needs a GPU.
namespace cuda {

void select(LaunchList& list, const Pass& pass);

/// Whether the pass's kernel gains by computing its input on the fly, although it may read a pixel several times.
bool gains_by_inlining(const Pass& pass);

/// Whether `second`, with `first` inlined, should run as one fused kernel rather than as two.
bool gains_by_chaining(const LaunchList& list, const Pass& first, const Pass& second);

/// Whether the image is stored as RGBA8 pixels that kernels can load directly, four at a time.
bool has_rgba8_quads(const Operand& image);

}  // namespace cuda
}  // namespace tt
