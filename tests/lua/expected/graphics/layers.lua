-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["array images"] = {
    { "array", 3, 1, 1, 8, 8, n = 6 },
  },
  ["array images in shaders"] = {
    { "array", 3, 1, 4, 8, 8, n = 6 },
  },
  ["sprite batches of array images"] = {
    { 1, 2, 3, n = 3 },
    { 4, 5, 6, n = 3 },
  },
  ["cube images"] = {
    { "cube", 1, 1, 1, 8, 8, n = 6 },
    { "cube", 1, 1, 1, 8, 8, n = 6 },
    { "cube", 1, 1, 1, 8, 8, n = 6 },
  },
  ["cube images from the other layouts"] = {
    { "cube", 1, 1, 1, 8, 8, n = 6 },
    { "cube", 1, 1, 1, 8, 8, n = 6 },
  },
  ["volume images"] = {
    { "volume", 1, 4, 1, 8, 8, n = 6 },
    { "volume", 1, 4, 1, 8, 8, n = 6 },
    { "volume", 1, 4, 1, 8, 8, n = 6 },
  },
  ["array and cube and volume canvases"] = {
    { { { "<Canvas>", ["layer"] = 1, ["mipmap"] = 1 } }, n = 1 },
    { { { "<Canvas>", ["layer"] = 2, ["mipmap"] = 1 } }, n = 1 },
    { { { "<Canvas>", ["layer"] = 3, ["mipmap"] = 1 } }, n = 1 },
    { 0.25098039215686274, 1, 0.25098039215686274, 1, n = 4 },
    { "array", 3, 1, 1, 8, 8, n = 6 },
    { { { "<Canvas>", ["face"] = 1, ["mipmap"] = 1 } }, n = 1 },
    { { { "<Canvas>", ["face"] = 2, ["mipmap"] = 1 } }, n = 1 },
    { { { "<Canvas>", ["face"] = 3, ["mipmap"] = 1 } }, n = 1 },
    { { { "<Canvas>", ["face"] = 4, ["mipmap"] = 1 } }, n = 1 },
    { { { "<Canvas>", ["face"] = 5, ["mipmap"] = 1 } }, n = 1 },
    { { { "<Canvas>", ["face"] = 6, ["mipmap"] = 1 } }, n = 1 },
    { 0.25098039215686274, 1, 0.25098039215686274, 1, n = 4 },
    { "cube", 1, 1, 1, 8, 8, n = 6 },
    { { { "<Canvas>", ["layer"] = 1, ["mipmap"] = 1 } }, n = 1 },
    { { { "<Canvas>", ["layer"] = 2, ["mipmap"] = 1 } }, n = 1 },
    { { { "<Canvas>", ["layer"] = 3, ["mipmap"] = 1 } }, n = 1 },
    { { { "<Canvas>", ["layer"] = 4, ["mipmap"] = 1 } }, n = 1 },
    { 0.25098039215686274, 1, 0.25098039215686274, 1, n = 4 },
    { "volume", 1, 4, 1, 8, 8, n = 6 },
  },
}
