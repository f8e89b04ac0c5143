extern Image others[2];
struct Layer { Image image; float weight; };
extern Layer layer;

vec4 pick(Image texture, vec2 uv) { return Texel(texture, uv); }
vec4 second(Image images[2], vec2 uv) { return pick(images[1], uv); }
vec4 weigh(Layer given, vec2 uv) { return texture2D(given.image, uv, 0.0) * (given.weight + 0.2); }
bool bright(Image image, vec2 uv) { return uv.x > 0.3 && Texel(image, uv).r > 0.5; }

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float sampler = pick(tex, uv).r, shared = 0.4 * second(others, uv).g;
    {
        float tex = 0.2;
        shared += tex;
    }
    return vec4(sampler, shared, weigh(layer, uv).b + (bright(tex, uv) && bright(others[0], uv) ? 0.4 : 0.0), 1.0);
}
