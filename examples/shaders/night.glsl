// Night, with a lantern at the mouse: blend between two tints by distance.

uniform vec2 mouse;
uniform float time;

vec4 effect(vec4 color, Image image, vec2 uv, vec2 screen) {
  vec3 pixel = Texel(image, uv).rgb;
  float light = 1.0 - smoothstep(20.0, 240.0 + sin(time * 9.0) * 5.0, distance(screen, mouse));
  return vec4(pixel * mix(vec3(0.13, 0.16, 0.36), vec3(1.2, 1.0, 0.7), light), 1.0);
}
