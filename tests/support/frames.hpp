// Making and comparing pictures, for the tests and the benchmark.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/pixels/frame.hpp"
#include "core/pixels/rgba.hpp"
#include "engine/runtime/processor.hpp"

namespace tt::test {

Frame make_frame(const ImageDesc& desc, const std::function<Rgba(int x, int y)>& pixel);

/// Returns a frame of uniform random values in 0..1.
Frame random_frame(const ImageDesc& desc, unsigned seed = 1);

Rgba pixel_at(const Frame& frame, int x, int y);

/// The largest difference of any channel. It is infinite if the sizes or channels differ, or only one side is NaN.
float max_difference(const Frame& a, const Frame& b);

/// The mean distance between two flow fields, where the truth is known.
double endpoint_error(const Frame& flow, const Frame& truth);

/// One 8-bit level, and a little for the rounding of the comparison itself.
inline constexpr float one_level = 1.001F / 255;

/// Returns descriptions for every sample type with 1 to 4 channels of data, and with alpha where that is possible.
std::vector<ImageDesc> every_kind(int width, int height);

/// Returns a stack's inputs: `source`, named as the source, followed by `others`.
std::vector<NamedFrame> inputs_of(const Frame& source, const std::vector<NamedFrame>& others = {});

Frame run_on_cpu(const std::vector<std::string>& stages, const Frame& source,
                 const std::vector<NamedFrame>& others = {}, const Outputs& requested = {});

}  // namespace tt::test
