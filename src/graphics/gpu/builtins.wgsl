// What the built-in shaders share. The constant GAMMA_CORRECT is put before this text.

struct Builtins {
    transform: mat4x4f,
    projection: mat4x4f,
    transform_projection: mat4x4f,
    normal: mat3x3f,
    screen_size: vec4f,
    color: vec4f,
    point: vec4f,
}

@group(0) @binding(0) var<uniform> builtins: Builtins;

// Games see OpenGL's clip space, and every target is stored bottom row first, as OpenGL does.
fn project(position: vec4f, point_corner: vec2f) -> vec4f {
    let clip = builtins.transform_projection * position;
    let moved = clip.xy + point_corner * builtins.point.xy * clip.w;
    return vec4(moved.x, -moved.y, (clip.z + clip.w) * 0.5, clip.w);
}

fn vertex_color(color: vec4f) -> vec4f {
    var rgb = color.rgb;
    if GAMMA_CORRECT {
        // The same approximation as `gammaToLinear` in a game's shader.
        rgb = ((0.305306011 * rgb + 0.682171111) * rgb + 0.012522878) * rgb;
    }
    return vec4(rgb, color.a) * builtins.color;
}
