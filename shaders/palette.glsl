// The colour maps, as in kernels/filters/channels/colormap.hpp.
uniform uint palette[52];

vec3 knot(int i) { return vec3((uvec3(palette[i]) >> uvec3(16u, 8u, 0u)) & 255u) / 255.0; }

vec3 colour_at(float fraction) {
  float place = isnan(fraction) ? 0.0 : clamp(fraction, 0.0, 1.0) * 51.0;
  int first = min(int(place), 50);
  return mix(knot(first), knot(first + 1), place - float(first));
}

vec3 colour_of_label(float label) {
  int whole = abs(label) < 1e9 ? int(roundEven(label)) : 0;
  if (whole == 0) return knot(0);
  return knot(whole > 0 ? 1 + (whole - 1) % 51 : 51 - (-whole) % 51);
}
