#pragma once

/// Compiles a second version of a function for x86 processors that have `feature`. It is disabled under
/// ThreadSanitizer, which would crash because the loader chooses the version before the sanitizer has started.
#if defined(__SANITIZE_THREAD__) || !defined(__x86_64__)
#define TT_ALSO_FOR(feature)
#else
#define TT_ALSO_FOR(feature) [[gnu::target_clones(feature, "default")]]
#endif
