-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["depth canvases can be compared against"] = {
    { n = 1 },
    { "less", n = 1 },
    { n = 1 },
    { "greater", n = 1 },
    { n = 1 },
    { "always", n = 1 },
    { n = 1 },
    { "never", n = 1 },
  },
  ["misuse of depth is refused"] = {
    { false, "depth16", n = 2 },
    { n = 1 },
  },
}
