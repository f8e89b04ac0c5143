// An old handheld's screen: big pixels in four shades of green.

vec4 effect(vec4 color, Image image, vec2 uv, vec2 screen) {
  vec2 block = floor(screen / 5.0);
  vec3 pixel = Texel(image, (block + 0.5) * 5.0 / love_ScreenSize.xy).rgb;
  float brightness = dot(pixel, vec3(0.3, 0.59, 0.11));

  // Nudging every other block makes a chequer pattern where one shade meets the next.
  float shade = clamp(floor(brightness * 5.0 - 1.0 + mod(block.x + block.y, 2.0) * 0.4), 0.0, 3.0);
  return vec4(mix(vec3(0.06, 0.2, 0.16), vec3(0.8, 0.9, 0.55), shade / 3.0), 1.0);
}
