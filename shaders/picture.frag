#version 330 core
// Draws a picture at any zoom. A screen pixel is the mean of the texels under it, by area. That one rule is smooth when
// shrunk, sharp when enlarged and exact at 1:1, and needs no mipmaps, which CUDA's writes would put out of date.

uniform sampler2D picture;
uniform vec2 origin;  // The picture's top left corner, in screen pixels.
uniform vec2 zoom;
uniform int lanes;  // tt::Lanes
uniform bool linear;
uniform bool premultiplied;
uniform bool profiled;
uniform sampler3D profile;  // From stored colours to linear sRGB.
uniform int vectors;  // tt::Vectors
uniform float vector_range;
uniform vec3 backdrop;

out vec4 colour;

const int max_taps = 8;  // Along each axis. Further out, texels are skipped.

const float arrow_spacing = 24.0;  // In screen pixels.

// As in kernels/filters/flow_colors.hpp.
vec3 wheel(vec2 v) {
  float reach = length(v);
  if (isnan(reach) || reach >= 1e9) return vec3(0.0);
  if (reach == 0.0) return vec3(1.0);
  float place = v.y == 0.0 ? (v.x > 0.0 ? 0.0 : 27.0) : (atan(-v.y, -v.x) / 3.14159265 + 1.0) * 27.0;
  vec3 rise = clamp((place - vec3(36.0, 0.0, 21.0)) / vec3(13.0, 15.0, 4.0), 0.0, 1.0);
  vec3 fall = clamp((place - vec3(15.0, 25.0, 49.0)) / vec3(6.0, 11.0, 6.0), 0.0, 1.0);
  vec3 hue = vec3(1.0, 0.0, 0.0) + rise - fall;
  return reach > vector_range ? 0.75 * hue : mix(vec3(1.0), hue, reach / vector_range);
}

float distance_to_line(vec2 p, vec2 from, vec2 along) {
  return length(p - from - along * clamp(dot(p - from, along) / max(dot(along, along), 1e-9), 0.0, 1.0));
}

// How much of this screen pixel the arrow in the middle of its square covers.
float arrow() {
  vec2 p = gl_FragCoord.xy - origin;
  vec2 middle = (floor(p / arrow_spacing) + 0.5) * arrow_spacing;
  vec2 v = texelFetch(picture, min(ivec2(middle / zoom), textureSize(picture, 0) - 1), 0).xy;
  if (isnan(length(v)) || length(v) >= 1e9) return 0.0;
  vec2 shaft = v / max(length(v), vector_range) * (arrow_spacing - 3.0);
  vec2 tip = middle + shaft / 2.0;
  vec2 back = -shaft / max(length(shaft), 10.0) * 5.0;
  vec2 side = 0.55 * vec2(-back.y, back.x);
  float head = min(distance_to_line(p, tip, back + side), distance_to_line(p, tip, back - side));
  return clamp(1.25 - min(distance_to_line(p, tip, -shaft), head), 0.0, 1.0);
}

// Display colour times alpha, and alpha.
vec4 shown(ivec2 at) {
  vec4 c = texelFetch(picture, at, 0);
  if (vectors != 0) return vec4(wheel(c.xy), 1.0);
  if (lanes <= 1) c = vec4(c.rrr, lanes == 1 ? c.g : 1.0);
  if (lanes != 1 && lanes != 4) c.a = 1.0;
  if (premultiplied && c.a > 0.0) c.rgb /= c.a;
  c = mix(clamp(c, 0.0, 1.0), vec4(0.0), isnan(c));
  return vec4(c.rgb * c.a, c.a);
}

vec3 to_srgb(vec3 c) { return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThanEqual(c, vec3(0.0031308))); }

vec3 through_profile(vec3 c) {
  vec3 side = vec3(textureSize(profile, 0));
  return clamp(textureLod(profile, (c * (side - 1.0) + 0.5) / side, 0.0).rgb, 0.0, 1.0);
}

void main() {
  vec2 size = vec2(textureSize(picture, 0));
  vec2 low = clamp((gl_FragCoord.xy - 0.5 - origin) / zoom, vec2(0.0), size);
  vec2 high = clamp((gl_FragCoord.xy + 0.5 - origin) / zoom, vec2(0.0), size);
  colour = vec4(backdrop, 1.0);
  if (any(lessThanEqual(high, low))) return;

  int stride = int(ceil(1.0 / (min(zoom.x, zoom.y) * float(max_taps))));
  vec4 sum = vec4(0.0);
  for (int y = int(low.y); float(y) < high.y; y += stride) {
    float height = min(float(y + stride), high.y) - max(float(y), low.y);
    for (int x = int(low.x); float(x) < high.x; x += stride) {
      sum += shown(ivec2(x, y)) * height * (min(float(x + stride), high.x) - max(float(x), low.x));
    }
  }
  sum /= (high.x - low.x) * (high.y - low.y);
  if (vectors == 2) sum.rgb = mix(0.25 * sum.rgb, vec3(1.0), arrow());
  if (vectors == 0 && linear && sum.a > 0.0) sum.rgb = to_srgb(sum.rgb / sum.a) * sum.a;
  if (profiled && sum.a > 0.0) sum.rgb = to_srgb(through_profile(sum.rgb / sum.a)) * sum.a;

  ivec2 square = ivec2(gl_FragCoord.xy) / 10;
  colour.rgb = sum.rgb + (1.0 - sum.a) * ((square.x + square.y) % 2 == 0 ? 0.4 : 0.6);
}
