// Tests for a reported driver bug: rare wrong values from a texture object bound to a mapped pixel buffer.
#pragma once

#include "kernels/cuda/fetch_check.hpp"

namespace tt {

/// Repeatedly rewrites an RGBA16UI pixel buffer with GL, maps it, and checks every pixel in a kernel, until at least
/// `fetches` texture fetches have been made. Interop must work in the current context.
///
/// With `corrupted`, one pixel of each rewrite is deliberately wrong, which shows that the test can fail.
cuda::FetchCounts run_self_test(unsigned long long fetches, bool corrupted = false);

}  // namespace tt
