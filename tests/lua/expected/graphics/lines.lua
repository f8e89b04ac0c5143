-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["line settings"] = {
    { 1, "smooth", "miter", 1, n = 4 },
    { 2.5, "rough", "bevel", 3.5, n = 4 },
  },
}
