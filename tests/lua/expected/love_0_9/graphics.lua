-- Recorded from LÖVE 0.9.2 by `./dev record`.
return {
  ["colours are bytes"] = {
    { 10, 0, 255, 255, n = 4 },
    { 1, 2, 44, 255, n = 4 },
  },
  ["blend modes"] = {
    { "alpha", 150, 125, 125, 178, n = 5 },
    { "additive", 200, 200, 225, 164, n = 5 },
    { "subtractive", 0, 100, 175, 36, n = 5 },
    { "multiplicative", 78, 59, 39, 50, n = 5 },
    { "premultiplied", 250, 175, 150, 178, n = 5 },
    { "screen", 222, 191, 211, 178, n = 5 },
    { "replace", 200, 100, 50, 128, n = 5 },
  },
  ["a Canvas is cleared and read by its methods"] = {
    { true, "\001\002\003\255\001\002\003\255\001\002\003\255\001\002\003\255", n = 2 },
    { 0, "normal", 0, 0, 0, 0, n = 6 },
  },
  ["points and shapes"] = {
    { "smooth", n = 1 },
    { "rough", n = 1 },
  },
  ["capabilities"] = {
    { true, n = 1 },
    { "boolean", n = 1 },
    { "boolean", n = 1 },
    { "boolean", n = 1 },
    { true, true, n = 2 },
    { "number", n = 1 },
  },
  ["Meshes"] = {
    { true, "triangles", false, { { 0, 0, 0, 0, 255, 255, 255, 255 }, { 9, 0, 1, 0, 255, 255, 255, 255 }, { 9, 9, 1, 1, 255, 255, 255, 255 } }, n = 4 },
    { 4, [10] = 3, [11] = 255, [3] = true, [4] = 0, [5] = 0, [6] = 0, [7] = 0, [8] = 1, [9] = 2, n = 11 },
    { { { 0, 0, 0, 0, 255, 255, 255, 255 }, { 0, 0, 0, 0, 255, 255, 255, 255 }, { 0, 0, 0, 0, 255, 255, 255, 255 } }, {  }, n = 2 },
  },
  ["sprites count from 0"] = {
    { 0, 1, -1, "<Image>", n = 4 },
  },
  ["an Image gets mipmaps when asked"] = {
    { "nearest", "repeat", n = 2 },
  },
  ["text starts on whole pixels, has no kerning and wraps between words"] = {
    { 84, 52, 2, n = 3 },
    { 12, 12, 3, n = 3 },
    { 0, 0, 0, n = 3 },
    { 122, 115, 2, n = 3 },
    { 24, 28, 1, n = 3 },
  },
  ["an ImageFont's separators are spacing"] = {
    { 5, 5, 5, 0, 6, n = 5 },
  },
}
