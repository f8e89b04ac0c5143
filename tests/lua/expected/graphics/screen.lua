-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["the size of the screen"] = {
    { 320, 240, 1, 320, 240, n = 5 },
    { 320, 240, 320, 240, n = 4 },
  },
  ["a screenshot is taken at present and goes to each who asked"] = {
    { 0, 0, n = 2 },
    { { { "first", "rgba8", 0, 1, 0, 1 }, { "second", 320, 240 } }, 1, 1, 0, 0, 1, n = 6 },
    { 0, 1, 0, 1, n = 4 },
    { 0, 1, 0, 1, n = 4 },
  },
}
