const int COUNT = 1 + 2;
struct Light { vec2 place; float power[2]; bool on; };
extern number gain = 0.25 * 2.0;
extern vec2 points[COUNT] = vec2[](vec2(0.1, 0.2), vec2(0.3, 0.4), vec2(0.5, 0.6));
extern mat2 turn = mat2(0.0, 1.0, -1.0, 0.0);
extern bvec2 flags = bvec2(false, true);
extern ivec3 steps = ivec3(-1, 2, 3);
extern Light lamp = Light(vec2(0.25, 0.75), float[](0.5, 0.125), true);
float doubled = gain * 2.0;

float total(vec2 all[COUNT]) { return all[0].x + all[2].y; }

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    int i = int(pixel.x);
    Light copy = lamp;
    if (i == 0) return vec4(gain, doubled, total(points), 1.0);
    if (i == 1) return vec4(abs(turn * points[i]), turn[i - 1][i], 1.0);
    if (i == 2) return vec4(vec2(flags), float(steps[i] + steps.x) / 4.0, 1.0);
    return vec4(copy.place.y, lamp.power[i - 2], copy.on ? points[i - 1][i - 3] : 0.0, 1.0);
}
