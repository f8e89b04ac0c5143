-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["SDL's hints, window and clock"] = {
    { true, 1, "1", n = 3 },
    { true, 320, 240, "Named", n = 4 },
    { true, "1000000000ULL", 7, 2, n = 4 },
  },
}
