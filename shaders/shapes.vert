#version 330 core
// Boxes, points, lines and flow's arrows. There are no vertex buffers: a vertex finds its shape by its number. A point is
// one vertex, and a line, an arrow or a box's edge is a quad of six, inside which shapes.frag finds the line.

const int flow = 3, boxes = 4, points = 5;  // tt::Role
uniform int role;
uniform sampler2D coordinates;  // tt::Shapes, or the flow.
uniform sampler2D colours;
uniform int plain_colour;  // Unless it is negative, all have this one.
uniform vec2 origin;  // As in picture.frag.
uniform vec2 zoom;
uniform vec2 target_size;
uniform float radius;  // Half a line's width.

// Arrows start at every `spacing`th texel, in rows of `arrow_columns` from `first_arrow`.
uniform ivec2 first_arrow;
uniform int arrow_columns;
uniform int spacing;
uniform float arrow_scale;

flat out vec4 ends;  // On the screen: a line's two ends, or a box's corners.
flat out vec3 tint;

#include "palette.glsl"

vec4 on_screen(vec4 places) { return origin.xyxy + places * zoom.xyxy; }

vec4 row_of(sampler2D table, int shape) {
  int width = textureSize(table, 0).x;
  return texelFetch(table, ivec2(shape % width, shape / width), 0);
}

// It has no length if the vector is not known.
vec4 arrow(int number) {
  ivec2 cell = first_arrow + ivec2(number % arrow_columns, number / arrow_columns);
  ivec2 texel = min(cell * spacing + spacing / 2, textureSize(coordinates, 0) - 1);
  vec2 vector = texelFetch(coordinates, texel, 0).xy;
  vec2 tail = vec2(texel) + 0.5;
  return on_screen(vec4(tail, tail + (length(vector) < 1e9 ? clamp(vector * arrow_scale, -1e5, 1e5) : vec2(0.0))));
}

vec4 edge_of(vec4 box, int edge) {
  if (edge < 2) return edge == 0 ? box.xyzy : box.xwzw;
  return edge == 2 ? box.xyxw : box.zyzw;
}

vec2 corner_of_quad(vec4 line, float reach) {
  int corner = gl_VertexID % 6;
  vec2 along = line.zw == line.xy ? vec2(reach, 0.0) : reach * normalize(line.zw - line.xy);
  vec2 end = corner == 0 || corner == 2 || corner == 3 ? line.xy - along : line.zw + along;
  return end + (corner < 2 || corner == 4 ? 1.0 : -1.0) * vec2(-along.y, along.x);
}

void main() {
  int shape = role == points ? gl_VertexID : gl_VertexID / (role == boxes ? 24 : 6);
  tint = role == flow ? vec3(1.0) : knot(plain_colour >= 0 ? plain_colour : int(row_of(colours, shape).r * 255.0 + 0.5));
  float reach = radius + 1.5;
  vec2 place;
  if (role == points) {
    ends = on_screen(row_of(coordinates, shape).xyxy + 0.5);
    place = ends.xy;
    gl_PointSize = 2.0 * reach;
  } else if (role == boxes) {
    vec4 corners = floor(on_screen(row_of(coordinates, shape)) + 0.5) + fract(radius);
    ends = vec4(min(corners.xy, corners.zw), max(corners.xy, corners.zw));
    place = corner_of_quad(edge_of(ends, gl_VertexID / 6 % 4), reach);
  } else {
    ends = role == flow ? arrow(shape) : on_screen(row_of(coordinates, shape) + 0.5);
    place = corner_of_quad(ends, role == flow ? reach + 5.0 * radius : reach);
  }
  gl_Position = vec4(2.0 * place / target_size - 1.0, 0.0, 1.0);
}
