// Prepended to a user's kernel file. It is not compiled into texeltap itself.
#pragma once

#include "kernels/sdk/description.hpp"

using namespace tt::user;

#ifndef __CUDACC__
#include <cassert>
#include <cstdio>

// Emulates enough of CUDA C++ on the CPU for a pointwise filter or a gather.
#define __device__
#define __host__
#define __constant__
#define __forceinline__ inline

constexpr auto min(auto a, auto b) { return b < a ? b : a; }
constexpr auto max(auto a, auto b) { return a < b ? b : a; }
inline float rsqrtf(float value) { return 1 / sqrtf(value); }
#define __saturatef tt::saturated
#define __fdividef(a, b) (static_cast<float>(a) / (b))
#define __expf expf
#define __logf logf
#define __log2f log2f
#define __powf powf
#define __sinf sinf
#define __cosf cosf

// clang-format off
struct float2 { float x, y; };
struct float3 { float x, y, z; };
struct alignas(16) float4 { float x, y, z, w; };
struct int2 { int x, y; };
// clang-format on
inline float2 make_float2(float x, float y) { return {x, y}; }
inline float3 make_float3(float x, float y, float z) { return {x, y, z}; }
inline float4 make_float4(float x, float y, float z, float w) { return {x, y, z, w}; }
inline int2 make_int2(int x, int y) { return {x, y}; }

// Limits printf on the CPU, where a call for every pixel would take minutes. On a GPU, the printf buffer is the limit.
namespace tt::rtc {
inline int prints_left = 0;
}
#define printf(...)                                                \
  (__atomic_load_n(&tt::rtc::prints_left, __ATOMIC_RELAXED) > 0 && \
   __atomic_fetch_sub(&tt::rtc::prints_left, 1, __ATOMIC_RELAXED) > 0 && printf(__VA_ARGS__))
#endif
