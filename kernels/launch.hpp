// Launches as plain data, and the list that a device's selection functions append them to.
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

/// One of the small stencils that a kernel runs one after another, and the steps between it and the next.
struct ChainLink {
  std::string stencil;  ///< Its C++ type.
  Operation values;
  std::vector<Step> steps;
  std::vector<int> parts;  ///< Those that `values` come from.
};

struct Launch {
  /// What it reads, what it writes, and the steps that it runs. It may be a part of one of the graph's passes.
  Pass pass;
  int of_pass = 0;  ///< The number of that one.

  std::string kernel;  ///< The algorithm's C++ type, or a CPU kernel's name.
  Operation algorithm;
  std::vector<ChainLink> chain;  ///< Further arguments of the algorithm's template.
  bool vertical = false;         ///< Which half of a separable pass it is.

  LaunchConfig config;
  int first_block_row = 0;
  int first_entry = 0;
  double cost = 0;  ///< About how many pixels it reads.

  /// The kernel: a `cpu::Kernel`, a precompiled `__global__` function or, once it is linked, a generated one.
  const void* function = nullptr;
  std::vector<EncodedStep> encoded_steps;  ///< For a precompiled kernel.

  /// Takes a kernel's place where a library does the work, or where the host has to see a result.
  using HostCall = void (*)(const Launch& launch, std::span<const ImageView> images, StreamHandle stream);
  HostCall host_call = nullptr;

  /// What a generated kernel has instead.
  struct Generated {
    std::string header;  ///< The one that defines the algorithm.
    std::string source;
    std::string definition;  ///< The same without what comes before its types.
    std::string entry_point;
    std::vector<int> operands;  ///< The images that it is given, in order.
    std::vector<unsigned char> values;

    struct ValueSource {
      std::vector<int> parts;
      bool of_stencil;
    };
    std::vector<ValueSource> value_sources;  ///< For each of those.
  } generated;

  bool is_generated() const { return !generated.header.empty(); }
};

/// An image as selection sees it.
struct Operand {
  ImageDesc desc;
  Layout layout;
  std::array<int, 2> sides_of{-1, -1};  ///< For a selector's scratch, the images whose width and height it has.
};

class LaunchList {
 public:
  Target target;
  int entries = 1;       ///< Of the batch.
  bool textured = true;  ///< Whether intermediate images have texture objects.
  std::vector<Operand> images;
  std::vector<Launch> launches;

  ImageDesc desc(int image) const { return images.at(image).desc; }
  Layout layout(int image) const { return images.at(image).layout; }

  /// An image that lasts only from one launch of a pass to another.
  int add_scratch(const ImageDesc& desc, Backing backing = Backing::fastest);

  /// The same, as wide as one image and as high as another.
  int add_scratch(const ImageDesc& like, int width_of, int height_of);

  /// Whether a precompiled kernel cannot run the pass, or would run its steps more slowly.
  bool needs_generated_kernel(const Pass& pass) const;

  struct Half {
    Pass pass;
    bool vertical;
  };

  /// Splits a separable pass into two that go through scratch. Rows come first, unless the other order needs less.
  std::array<Half, 2> split_axes(const Pass& pass, Sample between = Sample::f32);
};

/// Appends a pass's launches and returns true, or returns false if its kernels are not for that pass.
using Selector = bool (*)(LaunchList& list, const Pass& pass);

std::vector<EncodedStep> encode_steps(const Pass& pass);

namespace cpu {

void select(LaunchList& list, const Pass& pass);

}

// What the compiler asks of the CUDA kernels. None of it needs a GPU.
namespace cuda {

void select(LaunchList& list, const Pass& pass);

/// Whether the pass's kernel gains by computing its input as it reads it, although it may read a pixel several times.
bool gains_by_inlining(const Pass& pass);

/// Whether one kernel should run `second`, which has `first` inlined, in place of one for each.
bool gains_by_chaining(const LaunchList& list, const Pass& first, const Pass& second);

/// Whether the image's memory is RGBA8 pixels that kernels can load four at a time, as they lie.
bool has_rgba8_quads(const Operand& image);

}  // namespace cuda
}  // namespace tt
