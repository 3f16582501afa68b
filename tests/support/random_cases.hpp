// Seeded stacks, arrays and layouts, for the property tests of generated kernels.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "core/pixels/array_layout.hpp"

namespace tt::test {

/// An array inside a larger block of memory.
struct PlacedArray {
  ArrayLayout layout;
  long long offset = 0;  ///< The offset of the array's first element.
  long long bytes = 0;   ///< The size of the block.

  std::string text() const;
};

/// Returns a random layout for images with the batch shape `batch`: interleaved or planar, and dense, padded, sliced,
/// flipped or misaligned.
PlacedArray random_array(std::mt19937& random, Number number, const std::vector<long long>& batch, int width,
                         int height, int channels);

/// Returns one to five stages with any border modes, which read the inputs of `example_inputs`. Only the first may have
/// a threshold, because after another stage a rounding difference would decide the result.
std::vector<std::string> random_stack(std::mt19937& random);

/// Returns a random width or height: often odd, tiny or a multiple of 4, and sometimes wider than a strip.
int random_side(std::mt19937& random);

}  // namespace tt::test
