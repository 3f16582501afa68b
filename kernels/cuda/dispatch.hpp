#pragma once

namespace tt::cuda {

/// The last argument of every kernel.
struct Dispatch {
  int first_block_row;   ///< Of a pass that is cut into bands.
  int first_entry;       ///< Of a batch with more entries than a grid has room for.
  unsigned long serial;  ///< No other launch of this process has it.
};

}  // namespace tt::cuda
