// The runtime calls `effect` for every pixel that is drawn, and uses the colour it returns.
// `uv` is the pixel's place in the image, from (0, 0) to (1, 1).

uniform float time; // set from Lua with shader:send

vec4 effect(vec4 color, Image image, vec2 uv, vec2 screen) {
  // The lake is the landscape upside down, so the shore is at uv.y = 1.
  float depth = 1.0 - uv.y;
  float wave = sin(sqrt(depth) * 70.0 - time * 2.5 + sin(uv.x * 9.0 + time));

  // Reading the image a little to one side makes it ripple.
  vec3 mirrored = Texel(image, uv + vec2(wave * depth * 0.016, 0.0)).rgb;
  return vec4(mix(mirrored, vec3(0.08, 0.35, 0.55), 0.25 + depth * 0.35) + wave * 0.015, 1.0);
}
