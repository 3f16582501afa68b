// Seeded stacks, arrays and layouts, for the property tests of generated kernels.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "core/array_layout.hpp"

namespace tt::test {

/// An array inside a larger block of memory.
struct PlacedArray {
  ArrayLayout layout;
  long long offset = 0;  ///< Of its first element.
  long long bytes = 0;   ///< Of the block.

  std::string text() const;
};

/// A batch of `batch` such pictures, interleaved or planar, and dense, padded, sliced, flipped or misaligned.
PlacedArray random_array(std::mt19937& random, Number number, const std::vector<long long>& batch, int width,
                         int height, int channels);

/// One to five stages with any borders, which read the inputs of `example_inputs`. Only the first may jump at a
/// threshold, as after another stage a difference in rounding would decide the result.
std::vector<std::string> random_stack(std::mt19937& random);

/// Often odd, tiny or a multiple of 4, and at times wider than a strip.
int random_side(std::mt19937& random);

}  // namespace tt::test
