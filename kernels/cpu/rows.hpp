// The CPU's kernels work a row at a time, so that they branch on formats once a row.
#pragma once

#include <functional>
#include <span>

#include "kernels/bound_launch.hpp"

namespace tt::cpu {

/// Reads `pixels.size()` pixels of row `y`, from `x` on. Any of them may lie outside the image.
void read_row(const Reader& reader, int x, int y, std::span<Rgba> pixels);

/// Runs the pointwise steps on `pixels` in place, and stores the results in row `y`, starting at `x`.
void write_row(const Writer& writer, int x, int y, std::span<Rgba> pixels);

/// Calls `task(i, buffer)` for i in 0..count-1 on all threads, until the launch is cancelled. `buffer` is per-thread
/// scratch of `buffer_size` pixels.
void in_parallel(const BoundLaunch& launch, int count, std::size_t buffer_size,
                 const std::function<void(int, std::span<Rgba>)>& task);

struct Tile {
  int width;  ///< The width and height are at most `side`, and smaller at the image's edges.
  int height;
  const Rgba* in;  ///< The input pixels, with a halo of `reach` pixels and no row padding.
  Rgba* out;       ///< The output pixels for the task to fill, with no row padding.
  Rgba* spare;
};

/// Runs `task` on each tile of the image, on all threads. It loads each tile's input and stores its output.
void for_each_tile(const BoundLaunch& launch, int side, int reach, std::size_t spare_size,
                   const std::function<void(const Tile&)>& task);

}  // namespace tt::cpu
