// Arrays that start as constants. Only some of them stay so.
const vec2 spots[3] = vec2[](vec2(0.2, 0.2), vec2(0.8, 0.3), vec2(0.5, 0.8));

void halve(inout float value) { value *= 0.5; }

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec3 result = vec3(1.0, 0.0, 0.0);
    for (int i = 0; i < 3; i++) {
        float written[3] = float[](0.1, 0.2, 0.3);
        float passed[3] = float[](0.3, 0.2, 0.4);
        written[2 - i] += uv.x * 0.25;
        halve(passed[2 - i]);
        result.r = min(result.r, distance(uv, spots[i]) * 3.0);
        result.gb += vec2(written[i], passed[i]);
    }
    return vec4(result, 1.0);
}
