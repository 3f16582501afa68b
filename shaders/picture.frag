#version 330 core
// Draws a picture at any zoom. A screen pixel is the mean of the texels under it, by area. That one rule is smooth when
// shrunk, sharp when enlarged and exact at 1:1, and needs no mipmaps, which CUDA's writes would put out of date.

uniform sampler2D picture;
uniform vec2 origin;  // The picture's top left corner, in screen pixels.
uniform float zoom;
uniform int lanes;  // tt::Lanes
uniform bool linear;
uniform bool premultiplied;
uniform bool profiled;
uniform sampler3D profile;  // From stored colours to linear sRGB.
uniform vec3 backdrop;

out vec4 colour;

const int max_taps = 8;  // Along each axis. Further out, texels are skipped.

// Display colour times alpha, and alpha.
vec4 shown(ivec2 at) {
  vec4 c = texelFetch(picture, at, 0);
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

  int stride = int(ceil(1.0 / (zoom * float(max_taps))));
  vec4 sum = vec4(0.0);
  for (int y = int(low.y); float(y) < high.y; y += stride) {
    float height = min(float(y + stride), high.y) - max(float(y), low.y);
    for (int x = int(low.x); float(x) < high.x; x += stride) {
      sum += shown(ivec2(x, y)) * height * (min(float(x + stride), high.x) - max(float(x), low.x));
    }
  }
  sum /= (high.x - low.x) * (high.y - low.y);
  if (linear && sum.a > 0.0) sum.rgb = to_srgb(sum.rgb / sum.a) * sum.a;
  if (profiled && sum.a > 0.0) sum.rgb = to_srgb(through_profile(sum.rgb / sum.a)) * sum.a;

  ivec2 square = ivec2(gl_FragCoord.xy) / 10;
  colour.rgb = sum.rgb + (1.0 - sum.a) * ((square.x + square.y) % 2 == 0 ? 0.4 : 0.6);
}
