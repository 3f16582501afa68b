// Goes before a user's file. It is no part of the program's own build.
#pragma once

#include "kernels/rtc/description.hpp"

using namespace tt::user;

#ifndef __CUDACC__
#include <cstdio>

// Enough of CUDA's dialect for a pointwise filter or a gather.
#define __device__
#define __host__
#define __forceinline__ inline

constexpr auto min(auto a, auto b) { return b < a ? b : a; }
constexpr auto max(auto a, auto b) { return a < b ? b : a; }
inline float rsqrtf(float value) { return 1 / sqrtf(value); }

// A GPU's buffer limits what it prints. Here, a printf for every pixel would take minutes.
namespace tt::rtc {
inline int prints_left = 0;
}
#define printf(...)                                                \
  (__atomic_load_n(&tt::rtc::prints_left, __ATOMIC_RELAXED) > 0 && \
   __atomic_fetch_sub(&tt::rtc::prints_left, 1, __ATOMIC_RELAXED) > 0 && printf(__VA_ARGS__))
#endif
