// The CPU's kernels work a row at a time, so that they branch on formats once a row.
#pragma once

#include <functional>
#include <span>

#include "kernels/bound_launch.hpp"

namespace tt::cpu {

/// Reads `pixels.size()` pixels of row `y`, from `x` on. Any of them may lie outside the image.
void read_row(const Reader& reader, int x, int y, std::span<Rgba> pixels);

/// Runs the steps on `pixels`, which are changed, and stores them in row `y` from `x` on.
void write_row(const Writer& writer, int x, int y, std::span<Rgba> pixels);

/// Calls `task(i, buffer)` for i in 0..count-1 on all threads, until the launch is asked to stop. `buffer` is the
/// thread's own `buffer_size` pixels.
void in_parallel(const BoundLaunch& launch, int count, std::size_t buffer_size,
                 const std::function<void(int, std::span<Rgba>)>& task);

struct Tile {
  int width;  ///< At most `side`, as is the height. Less at the image's edges.
  int height;
  const Rgba* in;  ///< With a margin of `reach` pixels, and no padding.
  Rgba* out;       ///< For the task to fill, with no padding.
  Rgba* spare;
};

/// Covers the image with tiles, on all threads, and reads and writes them for `task`.
void for_each_tile(const BoundLaunch& launch, int side, int reach, std::size_t spare_size,
                   const std::function<void(const Tile&)>& task);

}  // namespace tt::cpu
