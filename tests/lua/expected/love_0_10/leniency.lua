-- Recorded from LÖVE 0.10.2 by `./dev record`.
return {
  ["the active Canvas may be a SpriteBatch's texture"] = {
    { true, 255, 255, 255, 255, n = 5 },
  },
  ["a Canvas with no stencil of its own passes the test"] = {
    { 255, 255, 255, 255, n = 4 },
  },
  ["the names of formats"] = {
    { true, [3] = "luminancealpha", n = 3 },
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
    { 4, 0.499984740745262, 7, n = 3 },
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
  ["each Canvas keeps its own stencil"] = {
    { true, n = 1 },
    { true, n = 1 },
    { true, "\000\000\000\000\255\255\255\255\000\000\000\000\000\000\000\000", n = 2 },
  },
  ["a multisampled Canvas has a stencil"] = {
    { "\000\000\000\000\255\255\255\255", n = 1 },
  },
  ["renderTo ends with an error too"] = {
    { n = 1 },
  },
  ["multiply remembers its alpha mode"] = {
    { "multiply", "alphamultiply", n = 2 },
    { "multiply", "premultiplied", n = 2 },
  },
  ["the default offset of particles"] = {
    { 1, 2, n = 2 },
    { 3, 4, n = 2 },
    { 5, 6, n = 2 },
    { 5, 6, n = 2 },
  },
  ["Text:set wraps, and a last line break adds no line"] = {
    { 32, 42, n = 2 },
    { 22, 14, n = 2 },
    { 22, 28, n = 2 },
  },
  ["mipmaps are not blended by default"] = {
    { "nearest", 0, n = 2 },
  },
}
