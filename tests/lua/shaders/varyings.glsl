#pragma language glsl3
struct Pair { float first; vec2 second; };
varying mat3 basis;
varying float weights[3];
varying Pair pair;
flat varying ivec2 counts;
noperspective varying float linear;
centroid varying float inside;
varying vec4 unread;

#ifdef VERTEX
out Extra { vec2 place; flat float level; } sent;

vec4 position(mat4 matrix, vec4 point) {
    basis = mat3(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9);
    weights = float[](0.2, point.x / 5.0, 0.6);
    pair = Pair(0.2, VertexTexCoord.xy);
    counts = ivec2(-3, 7 + love_InstanceID + min(love_VertexID, 0));
    linear = inside = sent.place.x = point.x / 5.0;
    sent.level = 0.4;
    return matrix * point * (1.0 + point.x);
}
#endif

#ifdef PIXEL
in Extra { vec2 place; flat float level; } received;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    if (pixel.y < 1.0) return vec4(basis[int(pixel.x) % 3], 1.0);
    if (pixel.y < 2.0) return vec4(weights[1], pair.second.x, float(counts.x + counts.y) / 5.0, 1.0);
    return vec4(linear, inside + received.place.x, received.level, 1.0);
}
#endif
