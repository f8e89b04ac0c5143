//! What `#extension` can switch on.

/// Each is part of GLSL 4.50, but for the older names of some functions. As in a driver, each is also a macro.
pub const DESKTOP: [&str; 15] = [
    "GL_ARB_arrays_of_arrays",
    "GL_ARB_derivative_control",
    "GL_ARB_draw_buffers",
    "GL_ARB_draw_instanced",
    "GL_ARB_explicit_attrib_location",
    "GL_ARB_explicit_uniform_location",
    "GL_ARB_gpu_shader5",
    "GL_ARB_separate_shader_objects",
    "GL_ARB_shader_bit_encoding",
    "GL_ARB_shader_texture_lod",
    "GL_ARB_shading_language_420pack",
    "GL_ARB_shading_language_packing",
    "GL_ARB_texture_gather",
    "GL_EXT_gpu_shader4",
    "GL_EXT_texture_array",
];

/// These add to OpenGL ES what a desktop has anyway.
const EMBEDDED: [&str; 5] = [
    "GL_EXT_draw_buffers",
    "GL_EXT_frag_depth",
    "GL_EXT_shader_texture_lod",
    "GL_OES_standard_derivatives",
    "GL_OES_texture_3D",
];

pub fn is_supported(name: &str) -> bool {
    name == "all" || DESKTOP.contains(&name) || EMBEDDED.contains(&name)
}
