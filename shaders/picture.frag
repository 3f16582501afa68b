#version 330 core
// Draws a picture at any zoom. A screen pixel is the mean of the texels under it, by area. That one rule is smooth when
// shrunk, sharp when enlarged and exact at 1:1, and needs no mipmaps, which CUDA's writes would put out of date.

uniform sampler2D picture;
uniform vec2 origin;  // The picture's top left corner, in screen pixels.
uniform vec2 zoom;
uniform float gain;  // If it is not 0, the picture is of differences. One in the fourth lane shows in all three colours.
uniform int lanes;  // tt::Lanes
uniform bool premultiplied;
uniform bool linear;
uniform int channel;  // One alone, or -1.
uniform float exposure;
uniform vec2 range;  // The value that is black, and one over the span.
uniform bool false_colour;
uniform float label_unit;  // If it is not 0, a value times this is a label.
uniform bool marks;
uniform vec2 unclipped;  // After the range, values outside these two are marked.
uniform bool plain;  // Each colour is only scaled and clamped.
uniform bool unchanged;  // It is one picture of integers, shown on their own range.
uniform bool mixes;
uniform mat3 primaries;  // From linear light to linear sRGB.
uniform bool tabled;
uniform sampler3D table;  // From stored colours to linear sRGB.
uniform int vectors;  // tt::Vectors
uniform float vector_range;
uniform vec3 backdrop;

// For a contact sheet, as in tt::SheetGrid. A picture has no tiles.
uniform int tiles;
uniform ivec2 tile_size;
uniform int gap;
uniform ivec2 columns;  // On the screen, and in the texture.
uniform bool own_ranges;
uniform bool centred;  // On zero.
uniform sampler2D tile_ranges;

out vec4 colour;

#include "palette.glsl"

const int max_taps = 8;  // Along each axis. Further out, texels are skipped.

const float arrow_spacing = 24.0;  // In screen pixels.

// As in kernels/filters/motion/flow_colors.hpp.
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

// A mark fills its screen pixel, so that one bad texel shows at any zoom at which it is read.
bool met_nan = false;
bool met_infinity = false;
bool met_low = false;
bool met_high = false;

vec2 used_range;

// The chosen channels. The fourth lane is alpha, or data.
vec4 spread(vec4 c) {
  if (channel >= 0) return vec4(vec3(c[lanes == 0 ? 0 : channel]), 1.0);
  if (lanes <= 1) return vec4(c.rrr, lanes == 1 ? c.g : 1.0);
  return vec4(c.rgb, lanes >= 4 ? c.a : 1.0);
}

// Display colour times alpha, and alpha.
vec4 shown(ivec2 at) {
  vec4 c = spread(texelFetch(picture, at, 0));
  if (gain != 0.0) c.rgb = (c.rgb + (channel < 0 ? c.a : 0.0)) * gain;
  met_nan = met_nan || any(isnan(c));
  met_infinity = met_infinity || any(isinf(c));
  if (vectors != 0) return vec4(wheel(c.xy), 1.0);
  if (lanes == 5) c.a = 1.0;
  if (premultiplied && c.a > 0.0) c.rgb /= c.a;
  if (mixes) c.rgb = primaries * c.rgb;
  if (label_unit != 0.0) return vec4(colour_of_label(c.r * label_unit), 1.0);
  if (gain == 0.0) c.rgb = (c.rgb * exposure - used_range.x) * used_range.y;
  met_low = met_low || min(c.r, min(c.g, lanes == 2 ? c.g : c.b)) < unclipped.x;
  met_high = met_high || max(c.r, max(c.g, c.b)) > unclipped.y;
  if (false_colour) c.rgb = colour_at(dot(c.rgb, vec3(0.2126, 0.7152, 0.0722)));
  c = mix(clamp(c, 0.0, 1.0), vec4(0.0), isnan(c));
  return vec4(c.rgb * c.a, c.a);
}

vec3 to_srgb(vec3 c) { return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThanEqual(c, vec3(0.0031308))); }

vec3 through_table(vec3 c) {
  vec3 side = vec3(textureSize(table, 0));
  return clamp(textureLod(table, (c * (side - 1.0) + 0.5) / side, 0.0).rgb, 0.0, 1.0);
}

// The mean of `shown` over a rectangle of texels, which start at `corner` in the texture.
vec4 mean_of(vec2 low, vec2 high, ivec2 corner, int stride) {
  vec4 sum = vec4(0.0);
  for (int y = int(low.y); float(y) < high.y; y += stride) {
    float height = min(float(y + stride), high.y) - max(float(y), low.y);
    for (int x = int(low.x); float(x) < high.x; x += stride) {
      sum += shown(corner + ivec2(x, y)) * height * (min(float(x + stride), high.x) - max(float(x), low.x));
    }
  }
  return sum / ((high.x - low.x) * (high.y - low.y));
}

// The same for a `plain` display, at a fraction of the cost. Its alpha is 0 if it has met a value that is not finite.
vec4 plain_mean_of(vec2 low, vec2 high, ivec2 corner, int stride) {
  float scale = exposure * used_range.y;
  float offset = -used_range.x * used_range.y;
  vec3 sum = vec3(0.0);
  float unclamped = 0.0;
  for (int y = int(low.y); float(y) < high.y; y += stride) {
    vec3 row = vec3(0.0);
    for (int x = int(low.x); float(x) < high.x; x += stride) {
      vec3 c = texelFetch(picture, corner + ivec2(x, y), 0).rgb;
      unclamped += c.r + c.g + c.b;
      row += clamp(c * scale + offset, 0.0, 1.0) * (min(float(x + stride), high.x) - max(float(x), low.x));
    }
    sum += row * (min(float(y + stride), high.y) - max(float(y), low.y));
  }
  sum /= (high.x - low.x) * (high.y - low.y);
  return vec4(lanes == 0 ? sum.rrr : sum, abs(unclamped) < 1e38 ? 1.0 : 0.0);
}

// The same where nothing is clamped, so that the texture unit can weigh two texels along each axis in one fetch.
vec4 filtered_mean_of(vec2 low, vec2 high) {
  vec2 texel = 1.0 / vec2(textureSize(picture, 0));
  vec3 sum = vec3(0.0);
  for (float y = floor(low.y); y < high.y; y += 2.0) {
    float height = min(y + 2.0, high.y) - max(y, low.y);
    float v = (y + 0.5 + clamp(high.y - y - 1.0, 0.0, 1.0) / height) * texel.y;
    for (float x = floor(low.x); x < high.x; x += 2.0) {
      float width = min(x + 2.0, high.x) - max(x, low.x);
      float u = (x + 0.5 + clamp(high.x - x - 1.0, 0.0, 1.0) / width) * texel.x;
      sum += textureLod(picture, vec2(u, v), 0.0).rgb * (width * height);
    }
  }
  sum /= (high.x - low.x) * (high.y - low.y);
  return vec4(lanes == 0 ? sum.rrr : sum, 1.0);
}

vec2 range_of_tile(int tile) {
  int width = textureSize(tile_ranges, 0).x;
  vec2 ends = texelFetch(tile_ranges, ivec2((tile + 1) % width, (tile + 1) / width), 0).xy;
  if (centred) ends = vec2(-1.0, 1.0) * max(abs(ends.x), abs(ends.y));
  return ends.y > ends.x ? vec2(ends.x, 1.0 / (ends.y - ends.x)) : vec2(ends.x - 0.5, 1.0);
}

void main() {
  colour = vec4(backdrop, 1.0);
  used_range = range;
  vec2 size = vec2(textureSize(picture, 0));
  vec2 start = vec2(0.0);  // Of the tile, in the grid.
  ivec2 corner = ivec2(0);
  if (tiles > 0) {
    ivec2 cell = ivec2(floor(((gl_FragCoord.xy - origin) / zoom + 0.5 * float(gap)) / vec2(tile_size + gap)));
    int tile = cell.y * columns.x + cell.x;
    if (any(lessThan(cell, ivec2(0))) || cell.x >= columns.x || tile >= tiles) return;
    size = vec2(tile_size);
    start = vec2(cell * (tile_size + gap));
    corner = ivec2(tile % columns.y, tile / columns.y) * tile_size;
    if (own_ranges) used_range = range_of_tile(tile);
  }
  vec2 low = clamp((gl_FragCoord.xy - 0.5 - origin) / zoom - start, vec2(0.0), size);
  vec2 high = clamp((gl_FragCoord.xy + 0.5 - origin) / zoom - start, vec2(0.0), size);
  if (any(lessThanEqual(high, low))) {
    if (tiles > 0) colour = vec4(vec3(0.25), 1.0);  // The gaps must show between black tiles too.
    return;
  }

  int stride = int(ceil(1.0 / (min(zoom.x, zoom.y) * float(max_taps))));
  vec4 sum = vec4(0.0);
  if (plain) sum = unchanged && stride == 1 && zoom.x < 0.5 ? filtered_mean_of(low, high) : plain_mean_of(low, high, corner, stride);
  if (sum.a == 0.0) sum = mean_of(low, high, corner, stride);
  if (vectors == 2) sum.rgb = mix(0.25 * sum.rgb, vec3(1.0), arrow());
  if (vectors == 0 && linear && sum.a > 0.0) sum.rgb = to_srgb(sum.rgb / sum.a) * sum.a;
  if (tabled && sum.a > 0.0) sum.rgb = to_srgb(through_table(sum.rgb / sum.a)) * sum.a;

  ivec2 square = ivec2(gl_FragCoord.xy) / 10;
  colour.rgb = sum.rgb + (1.0 - sum.a) * ((square.x + square.y) % 2 == 0 ? 0.4 : 0.6);
  if (met_low) colour.rgb = vec3(0.0, 0.35, 1.0);
  if (met_high) colour.rgb = vec3(1.0, 0.1, 0.1);
  if (marks && met_infinity) colour.rgb = vec3(0.0, 1.0, 1.0);
  if (marks && met_nan) colour.rgb = vec3(1.0, 0.0, 1.0);
}
