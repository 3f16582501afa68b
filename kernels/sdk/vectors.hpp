// Shader-style arithmetic on float2, float3, float4 and the integer vectors. A file gets it by including
// <texeltap/vectors.hpp>. All the functions are templates, so a file's own overload of the same name takes precedence.
#pragma once

namespace tt::vectors {

template <class T>
concept Vector =
    !requires(T pixel) { pixel.r; } && requires(T vector) { vector.y; } && sizeof(T) <= 4 * sizeof(decltype(T::x));

template <class T>
concept Scalar = !__is_class(T) && requires(T number) { number * 0.5F; };

/// Two operands, of which at least one is a vector.
template <class A, class B>
concept Operands = (Vector<A> && (Vector<B> || Scalar<B>)) || (Scalar<A> && Vector<B>);

/// Returns one component of a vector. A scalar is broadcast to every component.
template <int Lane, class T>
__host__ __device__ auto lane(const T& value) {
  if constexpr (!Vector<T>) {
    return value;
  } else if constexpr (Lane == 0) {
    return value.x;
  } else if constexpr (Lane == 1) {
    return value.y;
  } else if constexpr (Lane == 2 && requires { value.z; }) {
    return value.z;
  } else if constexpr (Lane == 3 && requires { value.w; }) {
    return value.w;
  } else {
    return decltype(value.x){};
  }
}

template <class First, class... Others>
__host__ __device__ auto first_vector(const First& first, const Others&... others) {
  if constexpr (Vector<First>) {
    return first;
  } else {
    return first_vector(others...);
  }
}

template <class Function, class... Values>
__host__ __device__ auto each(Function function, const Values&... values) {
  auto result = first_vector(values...);
  using Lane = decltype(result.x);
  result.x = function(Lane(lane<0>(values))...);
  result.y = function(Lane(lane<1>(values))...);
  if constexpr (requires { result.z; }) result.z = function(Lane(lane<2>(values))...);
  if constexpr (requires { result.w; }) result.w = function(Lane(lane<3>(values))...);
  return result;
}

/// Applies `function` component-wise, or just once if all the values are scalars.
template <class Function, class... Values>
__host__ __device__ auto apply(Function function, const Values&... values) {
  if constexpr ((Vector<Values> || ...)) {
    return each(function, values...);
  } else {
    return function(values...);
  }
}

}  // namespace tt::vectors

#define TT_VECTOR_OPERATOR(sign)                                             \
  template <class A, class B>                                                \
    requires tt::vectors::Operands<A, B>                                     \
  __host__ __device__ auto operator sign(const A& a, const B& b) {           \
    return tt::vectors::each([](auto x, auto y) { return x sign y; }, a, b); \
  }                                                                          \
  template <tt::vectors::Vector A, class B>                                  \
    requires tt::vectors::Operands<A, B>                                     \
  __host__ __device__ A& operator sign##=(A & a, const B & b) {              \
    return a = a sign b;                                                     \
  }
TT_VECTOR_OPERATOR(+)
TT_VECTOR_OPERATOR(-)
TT_VECTOR_OPERATOR(*)
TT_VECTOR_OPERATOR(/)
#undef TT_VECTOR_OPERATOR

#define TT_VECTOR_FUNCTION(name, function)                                                         \
  template <tt::vectors::Vector V, class... Others>                                                \
  __host__ __device__ V name(const V& vector, const Others&... others) {                           \
    return tt::vectors::each([](auto... lanes) { return function(lanes...); }, vector, others...); \
  }
TT_VECTOR_FUNCTION(abs, fabsf)
TT_VECTOR_FUNCTION(fabs, fabsf)
TT_VECTOR_FUNCTION(floor, floorf)
TT_VECTOR_FUNCTION(floorf, floorf)
TT_VECTOR_FUNCTION(sqrt, sqrtf)
TT_VECTOR_FUNCTION(exp, expf)
TT_VECTOR_FUNCTION(pow, powf)
TT_VECTOR_FUNCTION(sin, sinf)
TT_VECTOR_FUNCTION(cos, cosf)
TT_VECTOR_FUNCTION(fminf, fminf)
TT_VECTOR_FUNCTION(fmaxf, fmaxf)
TT_VECTOR_FUNCTION(fmodf, fmodf)
#undef TT_VECTOR_FUNCTION

template <tt::vectors::Vector V>
__host__ __device__ V operator-(const V& vector) {
  return 0 - vector;
}

template <tt::vectors::Vector V>
__host__ __device__ V min(V a, V b) {
  return tt::vectors::each([](auto x, auto y) { return y < x ? y : x; }, a, b);
}

template <tt::vectors::Vector V>
__host__ __device__ V max(V a, V b) {
  return tt::vectors::each([](auto x, auto y) { return x < y ? y : x; }, a, b);
}

template <class T, class Low, class High>
__host__ __device__ T clamp(const T& value, const Low& low, const High& high) {
  return tt::vectors::apply([](auto x, auto a, auto b) { return x < a ? a : (b < x ? b : x); }, value, low, high);
}

template <class T, class Share>
__host__ __device__ T lerp(const T& from, const T& to, const Share& share) {
  return from + (to - from) * share;
}

template <tt::vectors::Vector V, class Share>
__host__ __device__ V mix(const V& from, const V& to, const Share& share) {
  return lerp(from, to, share);
}

template <class T>
__host__ __device__ T fract(const T& value) {
  return tt::vectors::apply([](float x) { return x - floorf(x); }, value);
}

template <class Edge, class T>
__host__ __device__ T smoothstep(const Edge& low, const Edge& high, const T& value) {
  const T t = clamp((value - low) / (high - low), 0.0F, 1.0F);
  return t * t * (3.0F - 2.0F * t);
}

template <tt::vectors::Vector V>
__host__ __device__ auto dot(const V& a, const V& b) {
  using tt::vectors::lane;
  const V products = a * b;
  return lane<0>(products) + lane<1>(products) + lane<2>(products) + lane<3>(products);
}

template <tt::vectors::Vector V>
__host__ __device__ float length(const V& vector) {
  return sqrtf(dot(vector, vector));
}

template <tt::vectors::Vector V>
__host__ __device__ float distance(const V& a, const V& b) {
  return length(a - b);
}

template <tt::vectors::Vector V>
__host__ __device__ V normalize(const V& vector) {
  return vector / length(vector);
}

template <tt::vectors::Vector V>
__host__ __device__ V reflect(const V& incident, const V& normal) {
  return incident - 2 * dot(normal, incident) * normal;
}

template <tt::vectors::Vector V>
__host__ __device__ V cross(const V& a, const V& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Constructors that broadcast a scalar or convert another vector.
template <class T>
__host__ __device__ float2 make_float2(const T& from) {
  return {float(tt::vectors::lane<0>(from)), float(tt::vectors::lane<1>(from))};
}

template <class T>
__host__ __device__ float3 make_float3(const T& from) {
  return {float(tt::vectors::lane<0>(from)), float(tt::vectors::lane<1>(from)), float(tt::vectors::lane<2>(from))};
}

template <class T>
__host__ __device__ float4 make_float4(const T& from) {
  const float3 first = make_float3(from);
  return {first.x, first.y, first.z, float(tt::vectors::lane<3>(from))};
}

template <tt::vectors::Vector V>
__host__ __device__ float4 make_float4(const V& first, float w) {
  return {float(first.x), float(first.y), float(first.z), w};
}
