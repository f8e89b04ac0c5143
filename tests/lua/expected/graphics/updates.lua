-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["an update reaches only the Canvases that are drawn on after it"] = {
    { "ff3f3fff00ffffffffff00ffff4040ff00ffffffffff00ff", n = 1 },
    { "00ffffffffff00ffff3f3fff00ffffffffff00ffff4040ff", n = 1 },
    { "ffff00ffff3f3fff00ffffffffff00ffff4040ff00ffffff", n = 1 },
  },
  ["each readback sees the updates before it and none after"] = {
    { "ff4040ffff4040ff", n = 1 },
    { "00ffffff0000ffff", n = 1 },
    { "0000ffffffff00ff", n = 1 },
  },
}
