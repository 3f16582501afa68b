// Some drivers are reported to give a rare wrong value through a texture object that lies over a mapped pixel buffer.
#pragma once

#include "kernels/cuda/fetch_check.hpp"

namespace tt {

/// GL rewrites an RGBA16UI pixel buffer between maps, and a kernel checks each pixel, until there have been at least
/// that many fetches. Interop must work in the current context.
///
/// If it is `corrupted`, one pixel of each rewrite is wrong, which shows that the test can fail.
cuda::FetchCounts run_self_test(unsigned long long fetches, bool corrupted = false);

}  // namespace tt
