#pragma language glsl3
uniform ArrayImage layers;
uniform CubeImage sky;
uniform VolumeImage fog;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    ivec3 size = textureSize(layers, 0) + textureSize(fog, 0) + ivec3(textureSize(tex, 0) + textureSize(sky, 0), 0);
    vec4 blank = Texel(layers, vec3(uv, 0.0)) * Texel(sky, vec3(uv, 1.0)) * textureLod(fog, vec3(uv, 0.0), 0.0);
    blank *= texelFetchOffset(layers, ivec3(0), 0, ivec2(1)) * textureGrad(sky, vec3(1.0), vec3(0.0), vec3(0.0));
    float red = textureOffset(tex, uv, ivec2(1, 0)).r + textureProj(tex, vec3(uv * 2.0, 2.0)).g;
    float green = texelFetchOffset(tex, ivec2(pixel.yx) / 2, 0, ivec2(2, 0)).r;
    return vec4(red / 2.0, green, float(size.x + size.z * 10) / 255.0, blank.a);
}
