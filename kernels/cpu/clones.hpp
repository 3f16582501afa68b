#pragma once

/// Compiles a function a second time, for x86 processors that have `feature`. The loader chooses between the two before
/// ThreadSanitizer has started, and so would crash under it.
#if defined(__SANITIZE_THREAD__) || !defined(__x86_64__)
#define TT_ALSO_FOR(feature)
#else
#define TT_ALSO_FOR(feature) [[gnu::target_clones(feature, "default")]]
#endif
