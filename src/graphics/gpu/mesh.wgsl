// The built-in shader for meshes and array textures. MainTexture and sample_main are put before it.

@group(1) @binding(0) var main_texture: MainTexture;
@group(1) @binding(1) var main_sampler: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec3f,
}

@vertex
fn vertex(
    @location(0) position: vec4f,
    @location(1) uv: vec4f,
    @location(2) color: vec4f,
    @location(3) point_corner: vec4f,
) -> Varyings {
    var nudge = 0.0;
    return Varyings(project(position, point_corner.xy, &nudge), vertex_color(color), uv.xyz);
}

@fragment
fn pixel(in: Varyings) -> @location(0) vec4f {
    return sample_main(in.uv) * in.color;
}
