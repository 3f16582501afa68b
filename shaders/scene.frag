#version 330 core
// Spheres and lamps on a polished floor at dusk, traced with one bounce. Edges, shadows and the grid are filtered in
// closed form, so one ray a pixel is enough, even for software GL. Row 0 is the top, as in every other texture.

const int balls = 5;
const int spheres = 8;  // The balls, then the lamps.
const float far = 100.0;

uniform vec4 sphere[spheres];  // Centre and radius.
uniform vec4 paint[spheres];   // Colour, which a lamp emits, and how much of a mirror it is.
uniform vec3 eye;
uniform vec2 size;

layout(location = 0) out vec4 colour;
layout(location = 1) out float depth;

const vec3 sun = vec3(-0.566, 0.141, -0.812);
const vec3 sunlight = vec3(1.5, 0.8, 0.4);

vec3 sky(vec3 ray) {
  float height = max(ray.y, 0.0);
  float facing = max(dot(ray, sun), 0.0);
  vec3 horizon = mix(vec3(0.2, 0.13, 0.26), vec3(0.85, 0.32, 0.14), facing * facing * facing);
  vec3 air = mix(vec3(0.012, 0.03, 0.1), horizon, exp2(-13.0 * height));
  return air + sunlight * (0.0012 / (1.002 - facing) + 9.0 * smoothstep(0.99955, 0.99965, facing));
}

// Light from the sky and the lamps.
vec3 light_at(vec3 point, vec3 normal) {
  vec3 light = vec3(0.11, 0.12, 0.2) * (1.0 + 0.6 * normal.y);
  for (int i = balls; i < spheres; ++i) {
    vec3 to = sphere[i].xyz - point;
    float near = inversesqrt(dot(to, to) + 0.1);
    light += paint[i].rgb * max(dot(to, normal), 0.0) * near * near * near * 0.12;
  }
  return light;
}

struct Hit {
  float along;
  float cover;  // How much of a ray that widens by `spread` the sphere takes.
  vec3 normal;
  vec4 paint;
  bool lamp;
};

Hit trace(vec3 from, vec3 ray, float spread) {
  Hit hit = Hit(far, 0.0, vec3(0.0, 1.0, 0.0), vec4(0.0), false);
  for (int i = 0; i < spheres; ++i) {
    vec3 to = sphere[i].xyz - from;
    float middle = dot(to, ray);
    float miss = sqrt(max(dot(to, to) - middle * middle, 0.0));
    float cover = clamp((sphere[i].w - miss) / (spread * middle) + 0.5, 0.0, 1.0);
    float along = middle - sqrt(max(sphere[i].w * sphere[i].w - miss * miss, 0.0));
    // Where an edge crosses another sphere, the one that has more of the pixel gets it.
    bool wins = along < hit.along ? cover >= 0.5 * hit.cover : hit.cover < 0.5 * cover;
    if (middle > 0.0 && cover > 0.0 && wins) hit = Hit(along, max(cover, hit.cover), ray * along - to, paint[i], i >= balls);
  }
  hit.normal = normalize(hit.normal);
  return hit;
}

vec3 matte(Hit hit, vec3 point) {
  vec3 light = light_at(point, hit.normal) + sunlight * max(dot(hit.normal, sun) + 0.25, 0.0);
  return hit.paint.rgb * (hit.lamp ? vec3(1.0) : light * (1.0 - hit.paint.a) + 0.02 * hit.paint.a);
}

float fresnel(float cosine, float base) {
  float x = 1.0 - abs(cosine);
  return base + (1.0 - base) * x * x * x * x * x;
}

// The floor, or else the sky. `mirrored` is what the floor reflects.
vec3 ground(vec3 from, vec3 ray, float spread, vec3 mirrored) {
  if (ray.y > -0.001) return sky(ray);
  float along = -from.y / ray.y;
  vec3 point = from + ray * along;
  float open = 1.0;
  for (int i = 0; i < balls; ++i) {
    vec3 to = sphere[i].xyz - point;
    float near = sphere[i].w * inversesqrt(dot(to, to));
    open *= 1.0 - 0.95 * near * near * near;
  }
  float blur = spread * along / sqrt(-ray.y);
  vec2 off = abs(fract(point.xz) - 0.5);
  float line = clamp((0.012 - min(off.x, off.y)) / blur + 0.5, 0.0, 1.0) * min(0.024 / blur, 1.0);
  vec3 lit = mix(vec3(0.13, 0.14, 0.17), vec3(0.7, 0.75, 0.9), line) * light_at(point, vec3(0.0, 1.0, 0.0)) * open;
  return mix(lit, mirrored, fresnel(ray.y, 0.09));
}

// What a ray that has bounced sees.
vec3 reflection(vec3 from, vec3 ray, float spread) {
  Hit hit = trace(from, ray, spread);
  vec3 behind = ground(from, ray, spread, sky(vec3(ray.x, -ray.y, ray.z)));
  return mix(behind, matte(hit, from + ray * hit.along), hit.cover);
}

void main() {
  const float lens = 1.45;
  vec3 ahead = normalize(vec3(0.0, 0.75, 0.0) - eye);
  vec3 right = normalize(cross(ahead, vec3(0.0, 1.0, 0.0)));
  vec2 at = (gl_FragCoord.xy - 0.5 * size) / size.y;
  vec3 ray = normalize(lens * ahead + at.x * right + at.y * cross(ahead, right));
  float spread = 1.2 / (lens * size.y);

  Hit hit = trace(eye, ray, spread);
  float to_floor = ray.y < -0.001 ? min(-eye.y / ray.y, far) : far;
  vec3 seen = vec3(0.0);
  if (hit.cover < 1.0) {
    seen = sky(ray);
    if (ray.y < -0.001) {
      vec3 point = eye + ray * to_floor;
      vec3 up = vec3(ray.x, -ray.y, ray.z);
      Hit above = trace(point, up, 0.03);
      seen = ground(eye, ray, spread, mix(sky(up), matte(above, point + up * above.along), above.cover));
    }
  }
  if (hit.cover > 0.0) {
    vec3 point = eye + ray * hit.along;
    vec3 tint = mix(vec3(1.0), hit.paint.rgb, hit.paint.a);
    float shine = hit.lamp ? 0.0 : fresnel(dot(ray, hit.normal), max(hit.paint.a, 0.06));
    vec3 ball = matte(hit, point) + shine * tint * reflection(point + 0.01 * hit.normal, reflect(ray, hit.normal), 16.0 * spread);
    seen = mix(seen, ball, hit.cover);
  }
  colour = vec4(seen, 1.0);
  float along = hit.cover >= 0.5 ? hit.along : to_floor;
  depth = along < far ? along * dot(ray, ahead) : far;
}
