// A stack as a graph of passes over numbered images. Building the graph is a pure, device-independent function.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/pixels/frame.hpp"
#include "engine/graph/measures.hpp"
#include "engine/graph/stack.hpp"
#include "kernels/layout.hpp"
#include "kernels/pass.hpp"

namespace tt {

/// The content id of an image that changes every frame, such as video. Nothing derived from it is cached.
inline constexpr ContentId dynamic_content = 0;

/// The name of the pass that copies the source, which a profile includes as a baseline.
inline constexpr const char* source_copy_name = "a copy of the source";

/// How the result's memory aliases an input's.
enum class Overlap : std::uint8_t {
  none,
  same,  ///< In place: each result pixel has the address of the same input pixel.
  partial,
};

/// An image that a stack can read. In a list of inputs, the first is the source.
struct InputDesc {
  std::string name;
  ImageDesc desc;
  ContentId content = dynamic_content;
  Layout layout;
  Overlap overlap = Overlap::none;

  bool operator==(const InputDesc&) const = default;
};

struct Outputs {
  /// The result's sample type. By default it is the source's, or the one that a filter specifies.
  std::optional<Sample> depth;
  /// The stage being edited. Its inputs are cached, so that the next edit reruns the stack only from there.
  int edited_stage = -1;
  bool in_place = false;  ///< The result may overwrite the source, and does if it has the same size and storage format.
  std::vector<std::string> extras;  ///< The names of inputs and stages whose images are also returned, unconverted.
  Measures measures;
  /// If set, one more extra is returned: the `DifferenceImage` between the measured image and the image of this name,
  /// provided that their sizes match.
  std::string difference_from;
  bool caches_subject = false;  ///< Caches the measured image, so that measuring it again need not run the stack.
  bool profile = false;  ///< Runs the whole stack regardless of the cache, and also a copy of the source as a baseline.
  Layout layout;         ///< The result's layout. Intermediate images are textures only if the result is one.
  /// The batch size. Only generated kernels support more than 1, and then only inputs may be textures.
  int entries = 1;

  bool operator==(const Outputs&) const = default;
};

struct GraphImage {
  enum class Place : std::uint8_t {
    unused,
    input,       ///< The caller's input number `index`.
    cached,      ///< In the cache under `key`.
    to_cache,    ///< Computed in this run, and cached under `key`.
    to_history,  ///< Computed in this run, and kept for the next frame under `memory_names[index]`.
    scratch,     ///< In the program's scratch slot number `index`.
    result,      ///< The caller's result image.
    extra,       ///< The caller's extra output number `index`.
    readout,     ///< Taken from the pool, and held until the end of the run.
  };

  ImageDesc desc;
  Layout layout;
  Place place = Place::unused;
  int index = 0;
  ContentId key = dynamic_content;
  Overlap overlap = Overlap::none;
  bool needed = false;                  ///< A pass reads it.
  int last_use = -1;                    ///< In a program, the index of the last launch that reads or writes the image.
  std::array<int, 2> sides_of{-1, -1};  ///< The images whose width and height this one has. See `Operand::sides_of`.
};

/// An image that holds the result of a measurement's reduction.
struct Readout {
  enum class Kind : std::uint8_t { statistics, histogram, differences, ssim, flip, search };
  Kind kind = Kind::statistics;
  int image = 0;
  ImageDesc measured;
  Region region;
  int levels = 0;    ///< When integer images are compared, every difference is a multiple of 1 / `levels`.
  std::string name;  ///< The name of the image that a search for NaN and infinity scans.
};

struct PlannedMeasures {
  Measurements blank;  ///< The measurements, with only the fields that are known before running.
  std::vector<Readout> readouts;
};

struct Graph {
  std::vector<GraphImage> images;  ///< The inputs come first, in their order.
  std::vector<Pass> passes;
  ImageDesc result;
  std::vector<ImageDesc> extras;
  std::optional<PlannedMeasures> measures;
  bool profile = false;
  bool in_place = false;  ///< The caller must pass the source as the result.
  std::vector<std::string> stage_names;
  std::vector<std::string> memory_names;
  int entries = 1;
  bool textured = true;  ///< Whether intermediate images have texture objects.

  Layout scratch_layout(const ImageDesc& desc) const { return textured ? Layout{} : Layout::for_scratch(desc.format); }
};

/// Builds a stack's graph. Throws a `UsageError` if a stage names an unknown image or has invalid values, and an
/// `Error` if a stage's images are incompatible.
Graph make_graph(const Stack& stack, std::span<const InputDesc> inputs, const Outputs& requested = {},
                 const std::function<bool(ContentId)>& is_cached = {});

}  // namespace tt
