#pragma language glsl3
uniform float inverse = 0.2;

float unfinished(float x) { if (x > 0.0) return x / 5.0; }

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float x = pixel.x - 2.0;
    if (pixel.y < 1.0) return vec4(normalize(x), reflect(x, 1.0) * 0.4, faceforward(0.2, x, 1.0), 1.0);
    if (pixel.y < 2.0) return vec4(-refract(-1.0, 1.0, uv.x) * 0.4, length(x) * 0.4, distance(x, 0.5) * 0.4, 1.0);
    if (pixel.y < 3.0) return vec4(float(-uint(pixel.x) >> 24u) / 255.0, gl_DepthRange.far * inverse, 0.0, 1.0);
    while (true) return vec4(unfinished(pixel.x), float((int(pixel.x) - 7) / 2 + 5) / 5.0, 0.0, 1.0);
}
