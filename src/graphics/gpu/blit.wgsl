// Copies a texture onto the whole target: the screen to the window, or a mipmap level to the next.
// Source and sample_source are put before this text.

@group(0) @binding(0) var source: Source;
@group(0) @binding(1) var source_sampler: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) slice: u32,
}

// One triangle covers the target. Each slice is drawn with three vertices of its own.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = index % 3u;
    let uv = vec2(f32(corner & 1u) * 2.0, f32(corner & 2u));
    return Varyings(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv, index / 3u);
}

fn cube_direction(uv: vec2f, face: u32) -> vec3f {
    let p = uv * 2.0 - 1.0;
    var directions = array(
        vec3(1.0, -p.y, -p.x), vec3(-1.0, -p.y, p.x),
        vec3(p.x, 1.0, p.y), vec3(p.x, -1.0, -p.y),
        vec3(p.x, -p.y, 1.0), vec3(-p.x, -p.y, -1.0),
    );
    return directions[face];
}

fn encode_srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3(0.0031308));
}

@fragment
fn pixel(in: Varyings) -> @location(0) vec4f {
    return sample_source(in.uv, in.slice);
}
