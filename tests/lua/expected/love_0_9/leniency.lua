-- Recorded from LÖVE 0.9.2 by `./dev record`.
return {
  ["the active Canvas may be a SpriteBatch's texture"] = {
    { true, 255, 255, 255, 255, n = 5 },
  },
  ["a Canvas with no stencil of its own passes the test"] = {
    { 255, 255, 255, 255, n = 4 },
  },
  ["the names of formats"] = {
    { true, [3] = "luminance alpha", n = 3 },
  },
  ["a step corrects positions six times"] = {
    { 87.425201416015625, 55.831439971923828, n = 2 },
  },
  ["the meter is whole, and a chain takes any value for its loop"] = {
    { 32, n = 1 },
    { 2, n = 1 },
    { 3, n = 1 },
  },
  ["arguments of 11 are ignored"] = {
    { 4, 0.4999847412109375, 7, n = 3 },
  },
  ["a size may be a string"] = {
    { 2, 3, n = 2 },
    { "--", 2, n = 2 },
    { "--", 2, n = 2 },
  },
  ["quit takes any value"] = {
    { "quit", n = 1 },
  },
  ["LuaSocket makes globals"] = {
    { true, "table", "table", n = 3 },
  },
  ["a Canvas is drawn to itself"] = {
    { true, 200, 100, 50, 255, n = 5 },
    { 157, 39, 10, 255, n = 4 },
  },
  ["pixel coordinates round towards 0"] = {
    { 1, 2, 3, 4, n = 4 },
  },
  ["the default filter gives new Images mipmaps"] = {
    { [2] = 0, n = 2 },
    { "linear", 0, n = 2 },
  },
  ["particles start at 1, 1 and have bytes for colours"] = {
    { 1, 1, n = 2 },
    { { 0, 255, 0, 255 }, { 0, 0, 255, 0 }, n = 2 },
  },
  ["callbacks that are left out stay"] = {
    { [2] = true, [3] = true, n = 3 },
    { n = 1 },
  },
  ["arguments of 0.10 are ignored"] = {
    { true, n = 1 },
    { "\000\000\000\000", n = 1 },
  },
  ["a control point is added at the end"] = {
    { 0, 0, n = 2 },
    { 1, 1, n = 2 },
    { 2, 0, n = 2 },
    { 7, 7, n = 2 },
    { 5, 5, n = 2 },
  },
  ["objects print as their types"] = {
    { "Image", "ImageData", "World", "Source", n = 4 },
  },
  ["rasterizers"] = {
    { 14, n = 1 },
    { 15, n = 1 },
  },
  ["compressed formats are in lower case"] = {
    { "boolean", "nil", n = 2 },
  },
}
