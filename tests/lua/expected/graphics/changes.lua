-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["objects are released while still in use"] = {
    { 23, "<Shader>", 16, n = 3 },
  },
}
