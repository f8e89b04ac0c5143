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

float noise1(float x) { return float(0.0); }
float noise1(vec2 x) { return float(0.0); }
float noise1(vec3 x) { return float(0.0); }
float noise1(vec4 x) { return float(0.0); }

vec2 noise2(float x) { return vec2(0.0); }
vec2 noise2(vec2 x) { return vec2(0.0); }
vec2 noise2(vec3 x) { return vec2(0.0); }
vec2 noise2(vec4 x) { return vec2(0.0); }

vec3 noise3(float x) { return vec3(0.0); }
vec3 noise3(vec2 x) { return vec3(0.0); }
vec3 noise3(vec3 x) { return vec3(0.0); }
vec3 noise3(vec4 x) { return vec3(0.0); }

vec4 noise4(float x) { return vec4(0.0); }
vec4 noise4(vec2 x) { return vec4(0.0); }
vec4 noise4(vec3 x) { return vec4(0.0); }
vec4 noise4(vec4 x) { return vec4(0.0); }

vec4 shadow2D(sampler2DShadow s, vec3 p) { return vec4(texture(s, p), 0.0, 0.0, 1.0); }
vec4 shadow2D(sampler2DShadow s, vec3 p, float bias) { return shadow2D(s, p); }

vec4 shadow2DLod(sampler2DShadow s, vec3 p, float level) { return vec4(textureLod(s, p, level), 0.0, 0.0, 1.0); }

vec4 shadow2DProj(sampler2DShadow s, vec4 p) { return vec4(textureProj(s, p), 0.0, 0.0, 1.0); }
vec4 shadow2DProj(sampler2DShadow s, vec4 p, float bias) { return shadow2DProj(s, p); }

vec4 shadow2DProjLod(sampler2DShadow s, vec4 p, float level) { return vec4(textureProjLod(s, p, level), 0.0, 0.0, 1.0); }

vec4 shadow2DArray(sampler2DArrayShadow s, vec4 p) { return vec4(texture(s, p), 0.0, 0.0, 1.0); }

vec4 shadowCube(samplerCubeShadow s, vec4 p) { return vec4(texture(s, p), 0.0, 0.0, 1.0); }

void setPointSize() {}

float truncate(float x) { return trunc(x); }
vec2 truncate(vec2 x) { return trunc(x); }
vec3 truncate(vec3 x) { return trunc(x); }
vec4 truncate(vec4 x) { return trunc(x); }

vec4 frexp(vec4 x, out ivec4 power) {
    power = (((floatBitsToInt(x) >> 23) & 255) - 126) * ivec4(bvec4(x));
    return ldexp(x, -power);
}
vec3 frexp(vec3 x, out ivec3 power) { ivec4 all; x = frexp(x.xyzz, all).xyz; power = all.xyz; return x; }
vec2 frexp(vec2 x, out ivec2 power) { ivec4 all; x = frexp(x.xyyy, all).xy; power = all.xy; return x; }
float frexp(float x, out int power) { ivec4 all; x = frexp(vec4(x), all).x; power = all.x; return x; }
