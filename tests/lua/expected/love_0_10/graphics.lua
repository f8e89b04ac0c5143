-- Recorded from LÖVE 0.10.2 by `./dev record`.
return {
  ["nothing minds an active Canvas"] = {
    { "\010\020\030(\010\020\030(", n = 1 },
    { true, n = 1 },
    { 320, 240, n = 2 },
  },
  ["any Canvas is read as bytes"] = {
    { "rgba16f", "\255\0003\255", n = 2 },
  },
  ["multiply takes either alpha mode"] = {
    { "multiply", n = 1 },
  },
  ["an Image keeps its ImageData"] = {
    { true, { ["linear"] = false, ["mipmaps"] = true }, { ["linear"] = false, ["mipmaps"] = false }, n = 3 },
    { 0, 0, 255, 255, n = 4 },
  },
  ["@2x in a name means nothing"] = {
    { 8, 8, n = 2 },
  },
  ["a SpriteBatch has a fixed size"] = {
    { 1, 2, 0, 2, 2, n = 5 },
    { 3, 3, 5, n = 3 },
    { 1, 1, n = 2 },
  },
  ["a draw range has a first and a last vertex"] = {
    { 3, 6, n = 2 },
  },
  ["shaders describe their variables, and have a method for each type"] = {
    { "int", 1, 1, n = 3 },
    { "bool", 1, 1, n = 3 },
    { "float", 2, 3, n = 3 },
    { "float", 4, 1, n = 3 },
    { "image", 1, 1, n = 3 },
    { n = 3 },
  },
  ["effects draws on several Canvases"] = {
    { 255, 100, 0, 255, n = 4 },
    { 0, 100, 255, 255, n = 4 },
  },
  ["text has the old baseline"] = {
    { 7, 9, n = 2 },
    { 11, 14, n = 2 },
    { 18, 23, n = 2 },
    { 29, 36, n = 2 },
  },
  ["Text is cleared by set, and wrapping drops a last line break"] = {
    { 0, n = 1 },
    { 48, { "one two ", "three" }, n = 2 },
    { 8, { "a", "", "b " }, n = 2 },
    { 0, {  }, n = 2 },
    { 0, { "" }, n = 2 },
    { 50, { "unbreak", "able_wo", "rd x" }, n = 2 },
  },
  ["an ImageFont is made of an Image"] = {
    { 12, 6, 0, "linear", "linear", 1, n = 6 },
  },
  ["what 11 refuses passes"] = {
    { true, n = 1 },
    { true, true, true, n = 3 },
    { true, true, true, false, n = 4 },
    { "boolean", n = 2 },
  },
  ["an array's values may end in an empty table"] = {
    { 255, 51, 0, 255, n = 4 },
  },
}
