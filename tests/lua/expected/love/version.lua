-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["versions of LÖVE 11 are compatible, and no others"] = {
    { 11, 0, "Mysterious Mysteries", n = 3 },
    { "11.0", true, n = 2 },
    { "11.4", true, n = 2 },
    { "11.3.0", true, n = 2 },
    { "11", false, n = 2 },
    { "11.99", false, n = 2 },
    { "0.10.2", false, n = 2 },
    { "12.0", false, n = 2 },
    { "eleven", false, n = 2 },
    { "", false, n = 2 },
    { true, false, n = 2 },
  },
  ["deprecation notices can be switched off"] = {
    { true, n = 1 },
    { false, n = 1 },
  },
}
