#pragma once

namespace tt::cuda {

/// The last argument of every kernel.
struct Dispatch {
  int first_block_row;   ///< The offset to add to `blockIdx.y`, for a pass that is split into bands of rows.
  int first_entry;       ///< The offset to add to `blockIdx.z`, for a batch that does not fit in one grid.
  unsigned long serial;  ///< A number that is unique to this launch within the process.
};

}  // namespace tt::cuda
