// Before 11, the game's functions were called from after its code, so their parameters could have any qualifiers.
#ifdef VERTEX
vec4 love_position(mat4 matrix, vec4 point) {
    gl_TexCoord[0] = VertexTexCoord;
    return position(matrix, point);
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
