#pragma once

#include "app/cli/headless_runner.hpp"
#include "app/cli/interrupt.hpp"
#include "app/cli/outputs.hpp"

namespace tt {

/// Writes one output of many frames. `still` is the source's picture, unless that moves. If a source breaks off, what
/// there is gets written, and then this throws. An unfinished video replaces no file.
void apply_to_clip(const Arguments& arguments, const Output& output, const Frame& still, HeadlessRunner& runner,
                   Interrupt& interrupt);

}  // namespace tt
