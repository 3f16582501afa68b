#version 330 core
// Copies the texels that a list names.

uniform sampler2D picture;
uniform sampler2D places;

out vec4 value;

void main() {
  ivec2 place = ivec2(texelFetch(places, ivec2(gl_FragCoord.xy), 0).xy);
  value = texelFetch(picture, clamp(place, ivec2(0), textureSize(picture, 0) - 1), 0);
}
