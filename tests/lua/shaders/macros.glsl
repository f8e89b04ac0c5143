#pragma language glsl3
#define JOIN(a, b) a ## b
#define TWICE(f, x) f(f(x))
#define HALF(x) ((x) * 0.5)
#define NOTHING()
#define LEVEL 3
#if defined(PIXEL) && !defined VERTEX && (LEVEL << 1) + 0x10 == 22 && __VERSION__ >= 300
#  define RED 0.8
#elif LEVEL > 2
#  error the first branch holds
#else
    it's $kipped
#endif
float self = 0.2;
#define self (self + 0.2)

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    JOIN(vec, 2) both = vec2(TWICE(HALF, /* a comment
        over two lines */ RED), self) NOTHING();
#undef LEVEL
#ifndef LEVEL
    return vec4(both, float(__LINE__) / 255.0, 1e+0f);
#endif
}
