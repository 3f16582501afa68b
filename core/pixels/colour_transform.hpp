// Conversions between colour encodings. Filters, file codecs and the window all use this one implementation.
#pragma once

#include "core/pixels/colour.hpp"
#include "core/pixels/rgba.hpp"

namespace tt {

/// An ICC parametric transfer curve. An encoded value v gives the linear light (a v + b)^gamma above `toe`, and `slope`
/// * v below it.
struct Curve {
  float gamma = 2.4F;
  float a = 1 / 1.055F;
  float b = 0.055F / 1.055F;
  float slope = 1 / 12.92F;
  float toe = 0.04045F;

  /// A pure gamma curve. Its linear toe ends below the first 16-bit level, and lets negative values through.
  static Curve power(float gamma) { return {gamma, 1, 0, powf(1e-5F, gamma - 1), 1e-5F}; }

  TT_HD float to_light(float v) const { return v <= toe ? slope * v : fast_pow(a * v + b, gamma); }
  TT_HD float to_value(float light) const {
    return light <= slope * toe ? light / slope : (fast_pow(light, 1 / gamma) - b) / a;
  }
  constexpr bool operator==(const Curve&) const = default;
};

inline constexpr float white_nits = 203;
inline constexpr float usual_peak_nits = 1000;

/// The PQ (perceptual quantiser) transfer function of SMPTE ST 2084.
struct Pq {
  static constexpr float m1 = 2610.0F / 16384;
  static constexpr float m2 = 2523.0F / 32;
  static constexpr float c2 = 2413.0F / 128;
  static constexpr float c3 = 2392.0F / 128;
  static constexpr float c1 = c3 - c2 + 1;
  static constexpr float top = 10000 / white_nits;

  TT_HD static float to_light(float v) {
    const float root = powf(saturated(v), 1 / m2);
    return top * powf(greater(root - c1, 0.0F) / (c2 - c3 * root), 1 / m1);
  }
  TT_HD static float to_value(float light) {
    const float power = powf(greater(light, 0.0F) / top, m1);
    return powf((c1 + c2 * power) / (1 + c3 * power), m2);
  }
};

/// The HLG (hybrid log-gamma) transfer function of ITU-R BT.2100, for its reference display of 1000 nits.
struct Hlg {
  static constexpr float a = 0.17883277F;
  static constexpr float b = 0.28466892F;
  static constexpr float c = 0.55991073F;
  static constexpr float gamma = 1.2F;
  static constexpr float top = usual_peak_nits / white_nits;

  TT_HD static float luminance(Rgba v) { return greater(0.2627F * v.r + 0.678F * v.g + 0.0593F * v.b, 1e-20F); }

  TT_HD static Rgba to_light(Rgba values) {
    const Rgba scene =
        each(values, [](float v) { return v <= 0.5F ? greater(v, 0.0F) * v / 3 : (expf((v - c) / a) + b) / 12; });
    return scene * (top * fast_pow(luminance(scene), gamma - 1));
  }
  TT_HD static Rgba to_values(Rgba light) {
    const Rgba scene = light * (fast_pow(luminance(light) / top, 1 / gamma - 1) / top);
    return each(scene, [](float v) { return v <= 1.0F / 12 ? sqrtf(3 * greater(v, 0.0F)) : a * logf(12 * v - b) + c; });
  }
};

/// Y'CbCr as JPEG defines it: full-range BT.601, computed from sRGB-encoded values.
struct Ycbcr {
  static constexpr float zero = 128.0F / 255;

  TT_HD static Rgba from_rgb(Rgba c) {
    const float y = 0.299F * c.r + 0.587F * c.g + 0.114F * c.b;
    return {y, (c.b - y) / 1.772F + zero, (c.r - y) / 1.402F + zero};
  }
  TT_HD static Rgba to_rgb(Rgba c) {
    const float red = c.r + 1.402F * (c.b - zero);
    const float blue = c.r + 1.772F * (c.g - zero);
    return {red, (c.r - 0.299F * red - 0.114F * blue) / 0.587F, blue};
  }
};

/// CIE L*a*b* under D65, computed from linear sRGB. The channels hold L / 100, (a + 128) / 255 and (b + 128) / 255,
/// which matches OpenCV's 8-bit encoding.
struct Lab {
  static constexpr float knee = 6.0F / 29;

  TT_HD static Rgba from_rgb(Rgba c) {
    const Rgba over_white{dot(c, {0.433891F, 0.376223F, 0.189886F, 0}), dot(c, {0.212639F, 0.715169F, 0.072192F, 0}),
                          dot(c, {0.017750F, 0.109448F, 0.872802F, 0})};
    const Rgba f =
        each(over_white, [](float v) { return v > knee * knee * knee ? cbrtf(v) : v / (3 * knee * knee) + 4.0F / 29; });
    return {1.16F * f.g - 0.16F, (500 * (f.r - f.g) + 128) / 255, (200 * (f.g - f.b) + 128) / 255};
  }
  TT_HD static Rgba to_rgb(Rgba c) {
    const float middle = (c.r + 0.16F) / 1.16F;
    const Rgba f{middle + (255 * c.g - 128) / 500, middle, middle - (255 * c.b - 128) / 200};
    const Rgba v = each(f, [](float t) { return t > knee ? t * t * t : 3 * knee * knee * (t - 4.0F / 29); });
    return {dot(v, {3.080399F, -1.537383F, -0.543016F, 0}), dot(v, {-0.921223F, 1.875967F, 0.045256F, 0}),
            dot(v, {0.052874F, -0.203977F, 1.151103F, 0})};
  }
};

/// HSV, computed from sRGB-encoded values. The hue is in turns, from 0 to 1.
struct Hsv {
  TT_HD static Rgba from_rgb(Rgba c) {
    const float most = greater(c.r, greater(c.g, c.b));
    const float span = most - lesser(c.r, lesser(c.g, c.b));
    if (span <= 0 || most == 0) return {0, 0, most};
    float sixths = most == c.g ? 2 + (c.b - c.r) / span : 4 + (c.r - c.g) / span;
    if (most == c.r) sixths = (c.g - c.b) / span + (c.g < c.b ? 6.0F : 0.0F);
    return {sixths / 6, span / most, most};
  }
  TT_HD static Rgba to_rgb(Rgba c) {
    return each(Rgba{5, 3, 1}, [&](float start) {
      const float turns = start / 6 + c.r;
      const float sixths = 6 * (turns - floorf(turns));
      return c.b * (1 - c.g * saturated(lesser(sixths, 4 - sixths)));
    });
  }
};

/// Tone-maps linear light of up to `peak` into 0..1. Values up to the knee are unchanged. Above it, all channels are
/// scaled by the same factor, which preserves the hue.
TT_HD Rgba tone_mapped(Rgba light, float peak) {
  constexpr float knee = 0.7F;
  const float most = greater(light.r, greater(light.g, light.b));
  if (most <= knee || peak <= 1) return light;
  const float span = (peak - knee) / (1 - knee);
  const float over = lesser((most - knee) / (1 - knee), span);
  return light * ((knee + (1 - knee) * over * (1 + over / (span * span)) / (1 + over)) / most);
}

/// Converts pixels from one colour encoding to another. Values are not clamped, except those that PQ or HLG cannot
/// represent. Alpha is unchanged.
struct ColourTransform {
  /// The steps that the conversion performs. Here, `Transfer::srgb` stands for any `Curve`.
  struct Steps {
    Model from_model = Model::rgb;
    Transfer from = Transfer::linear;
    Transfer to = Transfer::linear;
    Model to_model = Model::rgb;
    bool mixes = false;
    bool maps_tones = false;
    constexpr bool operator==(const Steps&) const = default;
  };
  Steps steps;
  Curve from_curve;
  Curve to_curve;
  float matrix[3][3]{};
  float peak = 1;

  constexpr bool is_identity() const { return steps == Steps{}; }

  TT_HD Rgba operator()(Rgba c) const { return apply(c, steps); }

  /// Converts one pixel. `known` must equal `steps`: it is a parameter so that a generated kernel can pass a
  /// compile-time constant.
  TT_HD Rgba apply(Rgba given, Steps known) const {
    Rgba c{given.r, given.g, given.b};
    if (known.from_model == Model::ycbcr) c = Ycbcr::to_rgb(c);
    if (known.from_model == Model::lab) c = Lab::to_rgb(c);
    if (known.from_model == Model::hsv) c = Hsv::to_rgb(c);
    if (known.from == Transfer::srgb)
      c = {from_curve.to_light(c.r), from_curve.to_light(c.g), from_curve.to_light(c.b)};
    if (known.from == Transfer::pq) c = {Pq::to_light(c.r), Pq::to_light(c.g), Pq::to_light(c.b)};
    if (known.from == Transfer::hlg) c = Hlg::to_light(c);
    const auto row = [&](int i) { return matrix[i][0] * c.r + matrix[i][1] * c.g + matrix[i][2] * c.b; };
    if (known.mixes) c = {row(0), row(1), row(2)};
    if (known.maps_tones) c = tone_mapped(c, peak);
    if (known.to == Transfer::srgb) c = {to_curve.to_value(c.r), to_curve.to_value(c.g), to_curve.to_value(c.b)};
    if (known.to == Transfer::pq) c = {Pq::to_value(c.r), Pq::to_value(c.g), Pq::to_value(c.b)};
    if (known.to == Transfer::hlg) c = Hlg::to_values(c);
    if (known.to_model == Model::ycbcr) c = Ycbcr::from_rgb(c);
    if (known.to_model == Model::lab) c = Lab::from_rgb(c);
    if (known.to_model == Model::hsv) c = Hsv::from_rgb(c);
    return {c.r, c.g, c.b, given.a};
  }
};

/// The encodings that have a name, in the order of `encoding_names`.
enum class NamedEncoding : unsigned char {
  unstated,
  srgb,
  linear,
  display_p3,
  rec2020,
  pq,
  hlg,
  acescg,
  ycbcr,
  lab,
  hsv,
  data
};

// The functions below are host-only, and are defined in core/pixels/colour_space.cpp.

/// Returns the named encoding, or `otherwise` for `NamedEncoding::unstated`.
Colour colour_of(NamedEncoding encoding, Colour otherwise = {});

/// Returns an encoding with the primaries of `colour` and another transfer function. Non-colour data gets sRGB's
/// primaries.
Colour with_transfer(Colour colour, Transfer transfer);

/// Builds the conversion between two encodings. Non-colour data is treated as sRGB. With `map_tones`, HDR is
/// tone-mapped into 0..1. Throws an `Error` for a profile that has no `Curve`.
ColourTransform transform_between(Colour from, Colour to, bool map_tones = false);

}  // namespace tt
