// Replaces, under NVRTC, the C and C++ headers that device code commonly uses. libcu++ has them too, but takes a second
// to compile.
#pragma once

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;  // Matches libcu++ under NVRTC.
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long long;
using intptr_t = int64_t;
using uintptr_t = uint64_t;

// libcu++ defines the same limits, and may have been included first.
#ifndef INT_MAX
#define CHAR_BIT 8
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-2147483647 - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#endif
#ifndef INT32_MAX
#define UINT8_MAX 255
#define INT16_MIN (-32768)
#define INT16_MAX 32767
#define UINT16_MAX 65535
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#endif
#ifndef FLT_MAX
#define FLT_MIN 0x1p-126F
#define FLT_MAX 0x1.fffffep127F
#define FLT_EPSILON 0x1p-23F
#define DBL_MIN 0x1p-1022
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_EPSILON 0x1p-52
#endif
#ifndef INFINITY
#define INFINITY __int_as_float(0x7F800000)
#endif
#ifndef NAN
#define NAN __int_as_float(0x7FC00000)
#endif
#ifndef M_PI
#define M_E 2.718281828459045
#define M_LN2 0.6931471805599453
#define M_PI 3.141592653589793
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476
#endif

namespace std {

using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::intptr_t, ::ptrdiff_t, ::size_t;
using ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t, ::uintptr_t;

using ::abs, ::cbrt, ::ceil, ::copysign, ::erf, ::fabs, ::floor, ::fma, ::fmax, ::fmin, ::fmod, ::hypot, ::lround,
    ::rint;
using ::acos, ::asin, ::atan, ::atan2, ::cos, ::cosh, ::sin, ::sinh, ::tan, ::tanh;
using ::exp, ::exp2, ::expm1, ::log, ::log10, ::log1p, ::log2, ::pow, ::round, ::sqrt, ::trunc;
using ::isfinite, ::isinf, ::isnan, ::memcpy, ::memset, ::printf, ::signbit;

template <class T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}

template <class T>
constexpr T clamp(T value, T low, T high) {
  return std::min(std::max(value, low), high);
}

template <class T>
constexpr void swap(T& a, T& b) {
  const T first = a;
  a = b;
  b = first;
}

}  // namespace std
