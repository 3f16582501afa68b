#version 330 core
// A mask or a heat map over a picture. It works on the screen's pixels, so outlines are as thin at any zoom. The colour
// is premultiplied.

uniform sampler2D values;
uniform vec2 origin;  // As in picture.frag.
uniform vec2 zoom;
uniform float opacity;

uniform bool is_mask;
uniform bool coloured;  // The mask has a colour for each class, and black for the background.
uniform float label_unit;  // A value times this is a label.
uniform float first_label;  // Lower ones are the background.
uniform float outline;  // Its width, or 0 to fill.

uniform bool own_range;
uniform vec2 range;  // The values at the two ends of the palette.
uniform sampler2D ranges;

out vec4 colour;

#include "palette.glsl"

vec3 value_at(ivec2 texel) { return texelFetch(values, clamp(texel, ivec2(0), textureSize(values, 0) - 1), 0).rgb; }

vec3 class_at(vec2 point) {
  vec3 value = value_at(ivec2(floor((point - origin) / zoom)));
  return coloured ? value : vec3(roundEven(value.r * label_unit));
}

vec4 mask() {
  vec2 here = gl_FragCoord.xy;
  vec3 own = class_at(here);
  if (coloured ? own == vec3(0.0) : !(own.r >= first_label)) return vec4(0.0);
  vec4 tint = vec4(coloured ? own : colour_of_label(own.r + 1.0 - first_label), 1.0);
  if (outline == 0.0) return tint * opacity;
  vec2 across = vec2(outline, 0.0);
  bool inside = class_at(here - across) == own && class_at(here + across) == own &&
                class_at(here - across.yx) == own && class_at(here + across.yx) == own;
  return inside ? vec4(0.0) : tint;
}

// Each value fills its own cell.
vec4 heat() {
  float value = value_at(ivec2(floor((gl_FragCoord.xy - origin) / zoom))).r;
  vec2 ends = own_range ? texelFetch(ranges, ivec2(0), 0).xy : range;
  if (isnan(value)) return vec4(0.0);
  return vec4(colour_at(ends.y != ends.x ? (value - ends.x) / (ends.y - ends.x) : 0.0), 1.0) * opacity;
}

void main() {
  vec2 place = (gl_FragCoord.xy - origin) / zoom;
  if (any(lessThan(place, vec2(0.0))) || any(greaterThanEqual(place, vec2(textureSize(values, 0))))) discard;
  colour = is_mask ? mask() : heat();
}
