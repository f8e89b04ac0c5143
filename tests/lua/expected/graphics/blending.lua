-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["blend mode settings"] = {
    { "screen", "alphamultiply", n = 2 },
    { "none", "alphamultiply", n = 2 },
    { "none", "alphamultiply", n = 2 },
  },
  ["scissor settings"] = {
    { 5, 6, 20, 30, n = 4 },
    { 10, 6, 15, 4, n = 4 },
    { 200, 200, 0, 0, n = 4 },
    { -1, 2, 3, 4, n = 4 },
    { n = 0 },
  },
}
