#pragma once

#include "app/cli/headless_runner.hpp"
#include "app/cli/interrupt.hpp"
#include "app/cli/outputs.hpp"

namespace tt {

/// Throws if the output would depend on integers of `source` that f32 has changed.
void refuse_rounded(const Output& output, const Frame& source, const HeadlessRunner& runner);

/// Writes one output of many frames. `first` is the source's picture, unless that is a video. If a source breaks off,
/// what there is gets written, and then this throws. An unfinished video replaces no file.
void apply_to_clip(const Arguments& arguments, const Output& output, const Picture& first, HeadlessRunner& runner,
                   Interrupt& interrupt);

}  // namespace tt
