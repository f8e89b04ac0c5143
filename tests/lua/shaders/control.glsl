#pragma language glsl3
int calls = 0;
bool count(bool result) { calls++; return result; }

int classify(uint n) {
    int sum = 0;
    switch (n) {
        case 7u: sum += 1;
        default: sum += 2;
        case 1u: sum += 4; break;
        case 2u: case 0u: return 9;
    }
    switch (int(n)) { case 3: default: sum += 10; break; case 1: sum += 20; }
    return sum;
}

void swap(inout float a, inout float b) { float c = a; a = b; b = c; }

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    int i = int(pixel.x);
    if (count(i > 0) && count(i > 1) || count(false)) calls += 10;
    int j = 0;
    do { if (++j == 2) continue; calls += j; } while (j < i);
    vec2 pair = vec2(0.2, 0.6);
    swap(pair.x, pair[1]);
    if (pixel.y > 3.0 && i == 3) discard;
    return vec4(float(calls) / 255.0, float(classify(uint(pixel.y) * 2u + uint(i & 1))) / 255.0, pair[i & 1], 1.0);
}
