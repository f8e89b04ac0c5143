mat2 inverse(mat2 m) {
    return mat2(m[1].y, -m[0].y, -m[1].x, m[0].x) / (m[0].x * m[1].y - m[0].y * m[1].x);
}

mat3 inverse(mat3 m) {
    mat3 rows = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return transpose(rows) / dot(rows[2], m[2]);
}

mat4 inverse(mat4 m) {
    vec3 a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz;
    vec3 s = cross(a, b), t = cross(c, d), u = a * m[1].w - b * m[0].w, v = c * m[3].w - d * m[2].w;
    mat4 rows = mat4(
        cross(b, v) + t * m[1].w, -dot(b, t), cross(v, a) - t * m[0].w, dot(a, t),
        cross(d, u) + s * m[3].w, -dot(d, s), cross(u, c) - s * m[2].w, dot(c, s));
    return transpose(rows) / (dot(s, v) + dot(t, u));
}

float modf(float x, out float whole) { whole = trunc(x); return x - whole; }

vec2 modf(vec2 x, out vec2 whole) { whole = trunc(x); return x - whole; }

vec3 modf(vec3 x, out vec3 whole) { whole = trunc(x); return x - whole; }

vec4 modf(vec4 x, out vec4 whole) { whole = trunc(x); return x - whole; }
