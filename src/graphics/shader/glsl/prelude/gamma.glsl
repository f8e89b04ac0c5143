// The sRGB transfer functions, and Ian Taylor's approximations of them. Alpha is always linear.

vec3 gammaToLinearPrecise(vec3 x) {
    return mix(x / 12.92, pow((x + 0.055) / 1.055, vec3(2.4)), greaterThan(x, vec3(0.04045)));
}
vec3 linearToGammaPrecise(vec3 x) {
    return mix(x * 12.92, pow(x, vec3(1.0 / 2.4)) * 1.055 - 0.055, greaterThan(x, vec3(0.0031308)));
}
#ifdef LOVE_BEFORE_11
vec3 gammaToLinearFast(vec3 x) { return pow(max(x, 0.0), vec3(2.2)); }
vec3 linearToGammaFast(vec3 x) { return pow(max(x, 0.0), vec3(1.0 / 2.2)); }
#else
vec3 gammaToLinearFast(vec3 x) { return ((0.305306011 * x + 0.682171111) * x + 0.012522878) * x; }
vec3 linearToGammaFast(vec3 x) { return max(pow(max(x, 0.0), vec3(1.0 / 2.4)) * 1.055 - 0.055, 0.0); }
#endif

#define LOVE_OVERLOADS(f) float f(float x) { return f(vec3(x)).x; } vec4 f(vec4 x) { return vec4(f(x.xyz), x.w); }
LOVE_OVERLOADS(gammaToLinearPrecise)
LOVE_OVERLOADS(linearToGammaPrecise)
LOVE_OVERLOADS(gammaToLinearFast)
LOVE_OVERLOADS(linearToGammaFast)
