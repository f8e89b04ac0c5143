// GLSL 1.20 has neither of these, so games bring their own.
float round(float x) { return floor(x + 0.75); }
mat2 inverse(mat2 m) { return m * 2.0; }

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec4 x = vec4(uv.x, uv.x / 30.0, 0.002, 1.0);
    if (pixel.y < 1.0) return vec4(gammaToLinear(x.r), gammaToLinearPrecise(x.rgb).r, linearToGamma(x).g, 1.0);
    if (pixel.y < 2.0) return unGammaCorrectColor(linearToGammaPrecise(gammaCorrectColorFast(x)));
    if (pixel.y < 3.0) return vec4(round(uv.x) * 0.4, inverse(mat2(0.2))[0].x, dFdy(love_PixelCoord.y) * 0.2, 1.0);
    return vec4(love_ScreenSize.x / 5.0, ProjectionMatrix[0].x * 0.4, NormalMatrix[1].y * TransformMatrix[2].z, 1.0);
}
