// The base of every header that g++, nvcc and NVRTC all compile. NVRTC has no standard library, so those headers
// include only each other.
#pragma once

#ifndef __CUDACC_RTC__
#include <cmath>
#include <cstring>
#endif

#ifdef __CUDACC__
#define TT_HD __host__ __device__ __forceinline__
#else
#define TT_HD [[gnu::always_inline]] inline
#endif

#ifdef __CUDA_ARCH__
#define TT_UNROLL _Pragma("unroll")
#define TT_TABLE static __device__ const
#else
#define TT_UNROLL
#define TT_TABLE static constexpr
#endif

namespace tt {

template <class... Types>
struct List {};

template <class A, class B>
inline constexpr bool is_same = false;
template <class A>
inline constexpr bool is_same<A, A> = true;

template <class To, class From>
TT_HD To bits_as(const From& from) {
  static_assert(sizeof(To) <= sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof(To));
  return to;
}

template <class T>
TT_HD constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
TT_HD constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

template <class T>
TT_HD constexpr T clamped(T value, T low, T high) {
  return lesser(greater(value, low), high);
}

TT_HD constexpr int divide_up(int value, int divisor) { return (value + divisor - 1) / divisor; }

/// Clamps to 0..1. NaN becomes 0.
TT_HD float saturated(float value) {
#ifdef __CUDA_ARCH__
  return __saturatef(value);
#else
  return value > 0 ? lesser(value, 1.0F) : 0.0F;
#endif
}

/// Multiplies without contraction into a fused multiply-add, for results that must be identical on every back end.
TT_HD float rounded_product(float a, float b) {
#ifdef __CUDA_ARCH__
  return __fmul_rn(a, b);
#else
  return a * b;
#endif
}

/// An approximate 2^value, with a relative error of about 1e-7.
TT_HD float fast_exp2(float value) {
#ifdef __CUDA_ARCH__
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(value));
  return value;
#else
  return value < -126 ? 0.0F : exp2f(value);
#endif
}

/// A maximum that is one instruction on both the GPU and the CPU. If either argument is NaN, the result is unspecified.
TT_HD float fast_max(float a, float b) {
#ifdef __CUDA_ARCH__
  return fmaxf(a, b);
#else
  return greater(a, b);
#endif
}

TT_HD float fast_min(float a, float b) {
#ifdef __CUDA_ARCH__
  return fminf(a, b);
#else
  return lesser(a, b);
#endif
}

/// An approximate square root, within 2 ulp. The exact one costs a GPU eight times as much.
TT_HD float fast_sqrt(float value) {
#ifdef __CUDA_ARCH__
  asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(value));
  return value;
#else
  return sqrtf(value);
#endif
}

/// An approximate reciprocal, within 1 ulp.
TT_HD float fast_reciprocal(float value) {
#ifdef __CUDA_ARCH__
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(value));
  return value;
#else
  return 1 / value;
#endif
}

/// An approximate power, with a relative error of about 1e-6. `base` must not be negative, and `exponent` must not be
/// zero.
TT_HD float fast_pow(float base, float exponent) {
#ifdef __CUDA_ARCH__
  asm("lg2.approx.ftz.f32 %0, %0; mul.f32 %0, %0, %1; ex2.approx.ftz.f32 %0, %0;" : "+f"(base) : "f"(exponent));
  return base;
#else
  return powf(base, exponent);
#endif
}

}  // namespace tt
