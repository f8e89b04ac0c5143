// Before 11, the game's functions were called from after its code, so their parameters could have any qualifiers.
#ifdef VERTEX
vec4 love_position(mat4 matrix, vec4 point) {
    gl_TexCoord[0] = VertexTexCoord;
    point = position(matrix, point);
    gl_FrontColor = clamp(gl_FrontColor, 0.0, 1.0);
    gl_FrontSecondaryColor = clamp(gl_FrontSecondaryColor, 0.0, 1.0);
    return point;
}
#elif !defined(LOVE_CUSTOM_EFFECT)
void love_effect() {
    vec2 pixel = love_PixelCoord;
#ifdef LOVE_EFFECTS
    effects(VaryingColor, _tex0_, VaryingTexCoord.xy, pixel);
#else
    love_PixelColor = effect(VaryingColor, _tex0_, VaryingTexCoord.xy, pixel);
#endif
}
#endif
