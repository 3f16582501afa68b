#pragma once

#include "app/cli/headless_runner.hpp"
#include "app/cli/interrupt.hpp"
#include "app/cli/outputs.hpp"

namespace tt {

/// Throws if the output would depend on integer values of `source` that were rounded by the conversion to f32.
void refuse_rounded(const Output& output, const Frame& source, const HeadlessRunner& runner);

/// Writes one multi-frame output. `first` is the source's picture, unless the source is a video. If a source fails
/// partway, the frames so far are written and then this throws. An unfinished video never overwrites a file.
void apply_to_clip(const Arguments& arguments, const Output& output, const Picture& first, HeadlessRunner& runner,
                   Interrupt& interrupt);

}  // namespace tt
