-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["a queue"] = {
    { "<Channel>", [4] = 0, [5] = true, [6] = false, n = 6 },
    { 1, 2, 3, 4, 4, n = 5 },
    { "a\000b", "a\000b", true, false, 1.5, false, n = 6 },
    { 0, true, 5, false, n = 4 },
  },
  ["named channels"] = {
    { 1, true, n = 2 },
    { false, n = 1 },
  },
  ["tables are copied and objects shared"] = {
    { { 1, 2, ["deep"] = { ["er"] = { "<ByteData>" } }, [true] = "<Channel>" }, [3] = true, n = 3 },
    { 0, n = 1 },
  },
  ["timeouts"] = {
    { n = 3 },
    { false, 1, "unread", n = 3 },
  },
  ["performAtomic"] = {
    { true, 1, [4] = 2, n = 5 },
    { false, { ["code"] = 7 }, n = 2 },
    { "new", n = 1 },
  },
}
