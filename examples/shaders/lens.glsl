// A magnifying glass: near the mouse, read the image from nearer still.

uniform vec2 mouse;

vec4 effect(vec4 color, Image image, vec2 uv, vec2 screen) {
  float away = distance(screen, mouse) / 130.0;
  float inside = 1.0 - smoothstep(0.99, 1.0, away);
  float pull = inside * (0.55 - 0.3 * away * away);
  vec3 pixel = Texel(image, mix(uv, mouse / love_ScreenSize.xy, pull)).rgb;
  return vec4(mix(pixel, vec3(1.0), inside * smoothstep(0.94, 0.97, away)), 1.0);
}
