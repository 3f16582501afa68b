// A stack as passes over numbered images. Making it is a pure function, and knows of no device.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/frame.hpp"
#include "engine/graph/measures.hpp"
#include "engine/graph/stack.hpp"
#include "kernels/layout.hpp"
#include "kernels/pass.hpp"

namespace tt {

/// The content of a picture that changes every frame. Nothing made from it is cached.
inline constexpr ContentId moving_content = 0;

/// The name of the pass that a profile has for a yardstick.
inline constexpr const char* source_copy_name = "a copy of the source";

/// How the result's memory lies over an input's.
enum class Overlap : std::uint8_t {
  none,
  same,  ///< Each pixel lies over the same pixel.
  partial,
};

/// A picture that a stack can read. The first of a list is the source.
struct InputDesc {
  std::string name;
  ImageDesc desc;
  ContentId content = moving_content;
  Layout layout;
  Overlap overlap = Overlap::none;

  bool operator==(const InputDesc&) const = default;
};

struct Outputs {
  std::optional<Sample> depth;      ///< The result's sample type, if not the source's or the one that a filter names.
  int edited_stage = -1;            ///< What this stage reads is cached, so that its next change starts from there.
  bool in_place = false;            ///< The result may overwrite the source, and does if it is stored like it.
  std::vector<std::string> extras;  ///< Inputs and stages whose images are wanted too, as they are.
  Measures measures;
  std::string difference_from;  ///< One more extra is then the `DifferenceImage` between the measures' subject and this
                                ///< image, if they fit.
  bool caches_subject = false;  ///< So that other measures of it need not run the stack.
  bool profile = false;         ///< The whole stack runs, whatever is cached, and so does a copy of the source.
  Layout layout;                ///< Of the result. Unless it is a texture, no intermediate image is one.
  int entries = 1;              ///< Of the batch. Only generated kernels take more, and then no texture but for inputs.

  bool operator==(const Outputs&) const = default;
};

struct GraphImage {
  enum class Place : std::uint8_t {
    unused,
    input,       ///< The caller's input number `index`.
    cached,      ///< In the cache under `key`.
    to_cache,    ///< New, and goes into the cache under `key`.
    to_history,  ///< New, and is remembered for the next frame under name number `index`.
    scratch,     ///< Lies in the program's slot number `index`.
    result,      ///< The caller's.
    extra,       ///< The caller's extra number `index`.
    readout,     ///< From the pool, and held until the run's end.
  };

  ImageDesc desc;
  Layout layout;
  Place place = Place::unused;
  int index = 0;
  ContentId key = moving_content;
  Overlap overlap = Overlap::none;
  bool needed = false;                  ///< A pass reads it.
  int last_use = -1;                    ///< In a program, the number of the last launch that reads or writes it.
  std::array<int, 2> sides_of{-1, -1};  ///< As in `Operand`.
};

/// An image that holds the sum of a measure.
struct Readout {
  enum class Kind : std::uint8_t { statistics, histogram, differences, ssim, flip, search };
  Kind kind = Kind::statistics;
  int image = 0;
  ImageDesc measured;
  Region region;
  int levels = 0;    ///< For differences of integers: they are whole multiples of one over this.
  std::string name;  ///< Of the image that a search looks at.
};

struct PlannedMeasures {
  Measurements blank;  ///< What is known without running.
  std::vector<Readout> readouts;
};

struct Graph {
  std::vector<GraphImage> images;  ///< The inputs come first, in their order.
  std::vector<Pass> passes;
  ImageDesc result;
  std::vector<ImageDesc> extras;
  std::optional<PlannedMeasures> measures;
  bool profile = false;
  bool in_place = false;  ///< The caller's result must be its source.
  std::vector<std::string> stage_names;
  std::vector<std::string> memory_names;
  int entries = 1;
  bool textured = true;  ///< Whether intermediate images have texture objects.

  Layout scratch_layout(const ImageDesc& desc) const { return textured ? Layout{} : Layout::for_scratch(desc.format); }
};

/// Throws a `UsageError` where a stage names an unknown image or has senseless values, and an `Error` where its images
/// do not fit together.
Graph make_graph(const Stack& stack, std::span<const InputDesc> inputs, const Outputs& requested = {},
                 const std::function<bool(ContentId)>& is_cached = {});

}  // namespace tt
