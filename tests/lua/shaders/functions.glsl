#pragma language glsl3
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float x = pixel.x, whole;
    ivec2 cell = ivec2(pixel);
    mat4 m = mat4(x, 1, 0, 2, 0, 3, 1, 0, 1, 0, 4, 1, 2, 1, 0, 5);
    vec4 row = vec4(0.1, 0.2, 0.3, 0.4);
    vec3 rgb;
    if (cell.y == 0) {
        rgb = vec3((inverse(m) * m * row)[cell.x], (inverse(mat3(m)) * row.xyz).x, (inverse(mat2(m)) * row.xy).x);
    } else if (cell.y == 1) {
        rgb = vec3(modf(x * 0.7, whole), whole / 5.0, outerProduct(row.xy, vec3(x, 1.0, 2.0))[0].y);
    } else if (cell.y == 2) {
        rgb = vec3(vec2((cell + ivec2(16777217, 5)) % 3) / 5.0, mod(-x, 1.1) / 2.0);
    } else {
        rgb = vec3(min(1.0 / 0.0, x / 5.0), float((uint(cell.x) << 3u) ^ 5u) / 255.0, determinant(m) / 255.0);
    }
    return vec4(rgb, 1.0);
}
