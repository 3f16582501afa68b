#pragma once

#include "core/portable.hpp"

namespace tt {

/// A pixel as filters see it, whatever its storage format. `Lanes` defines how fewer channels map to the four
/// components.
struct alignas(16) Rgba {
  float r, g, b, a;
};

TT_HD Rgba splat(float v) { return {v, v, v, v}; }
TT_HD Rgba operator+(Rgba x, Rgba y) { return {x.r + y.r, x.g + y.g, x.b + y.b, x.a + y.a}; }
TT_HD Rgba operator-(Rgba x, Rgba y) { return {x.r - y.r, x.g - y.g, x.b - y.b, x.a - y.a}; }
TT_HD Rgba operator*(Rgba x, Rgba y) { return {x.r * y.r, x.g * y.g, x.b * y.b, x.a * y.a}; }
TT_HD Rgba operator+(Rgba x, float y) { return x + splat(y); }
TT_HD Rgba operator-(Rgba x, float y) { return x - splat(y); }
TT_HD Rgba operator*(Rgba x, float y) { return x * splat(y); }
TT_HD Rgba& operator+=(Rgba& x, Rgba y) { return x = x + y; }

template <class Function>
TT_HD Rgba each(Rgba c, Function function) {
  return {function(c.r), function(c.g), function(c.b), function(c.a)};
}

template <class Function>
TT_HD Rgba each(Rgba x, Rgba y, Function function) {
  return {function(x.r, y.r), function(x.g, y.g), function(x.b, y.b), function(x.a, y.a)};
}

TT_HD Rgba mix(Rgba x, Rgba y, float t) { return x * (1 - t) + y * t; }
TT_HD Rgba scale_rgb(Rgba c, float gain) { return {c.r * gain, c.g * gain, c.b * gain, c.a}; }

TT_HD float dot(Rgba x, Rgba y) { return x.r * y.r + x.g * y.g + x.b * y.b + x.a * y.a; }
TT_HD float lane_of(Rgba c, int lane) {
  if (lane < 2) return lane == 0 ? c.r : c.g;
  return lane == 2 ? c.b : c.a;
}

/// Luma with the Rec. 709 weights.
TT_HD float luma(Rgba c) { return 0.2126F * c.r + 0.7152F * c.g + 0.0722F * c.b; }

TT_HD float srgb_to_linear(float v) {
  return v <= 0.04045F ? v * (1 / 12.92F) : fast_pow((v + 0.055F) * (1 / 1.055F), 2.4F);
}

TT_HD float linear_to_srgb(float v) { return v <= 0.0031308F ? v * 12.92F : 1.055F * fast_pow(v, 1 / 2.4F) - 0.055F; }

}  // namespace tt
