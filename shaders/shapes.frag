#version 330 core
// Draws what shapes.vert has placed, with a dark rim that shows on any picture. The colour is premultiplied.

const int flow = 3, boxes = 4, points = 5;  // tt::Role
uniform int role;
uniform float radius;

flat in vec4 ends;
flat in vec3 tint;

out vec4 colour;

float distance_to_line(vec2 from, vec2 along) {
  vec2 p = gl_FragCoord.xy - from;
  return length(p - along * clamp(dot(p, along) / max(dot(along, along), 1e-9), 0.0, 1.0));
}

float distance_to_box() {
  vec2 outside = max(ends.xy - gl_FragCoord.xy, gl_FragCoord.xy - ends.zw);
  return abs(max(outside.x, outside.y));
}

float distance_to_head() {
  vec2 shaft = ends.zw - ends.xy;
  vec2 back = -shaft / max(length(shaft), 16.0 * radius) * 8.0 * radius;
  vec2 side = 0.55 * vec2(-back.y, back.x);
  return min(distance_to_line(ends.zw, back + side), distance_to_line(ends.zw, back - side));
}

void main() {
  float apart;
  if (role == points) {
    apart = distance(gl_FragCoord.xy, ends.xy);
  } else {
    apart = role == boxes ? distance_to_box() : distance_to_line(ends.xy, ends.zw - ends.xy);
    if (role == flow) apart = min(apart, distance_to_head());
  }
  float core = clamp(radius + 0.5 - apart, 0.0, 1.0);
  colour = vec4(tint * core, max(core, 0.55 * clamp(radius + 1.5 - apart, 0.0, 1.0)));
}
