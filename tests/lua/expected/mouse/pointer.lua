-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["buttons"] = {
    { false, false, false, n = 3 },
  },
  ["visibility"] = {
    { true, false, false, true, n = 4 },
    { false, n = 1 },
  },
  ["system cursors"] = {
    { "arrow", n = 1 },
    { "ibeam", n = 1 },
    { "wait", n = 1 },
    { "crosshair", n = 1 },
    { "waitarrow", n = 1 },
    { "sizenwse", n = 1 },
    { "sizenesw", n = 1 },
    { "sizewe", n = 1 },
    { "sizens", n = 1 },
    { "sizeall", n = 1 },
    { "no", n = 1 },
    { "hand", n = 1 },
    { n = 1 },
    { "<Cursor>", true, n = 2 },
    { n = 1 },
  },
  ["image cursors"] = {
    { "Cursor", "image", "image", n = 3 },
    { "image", n = 1 },
  },
}
