-- Recorded from LÖVE 0.10.2 by `./dev record`.
return {
  ["the version, and the names that libraries tell it by"] = {
    { "0.10.2", 0, 10, 0, 10, 2, "Super Toast", n = 7 },
    { true, true, false, n = 3 },
    { n = 4 },
  },
  ["a Source streams unless told otherwise"] = {
    { "stream", "static", n = 2 },
    { "stream", "static", n = 2 },
    { "stream", n = 1 },
  },
  ["pausing, resuming and rewinding"] = {
    { false, false, true, false, n = 4 },
    { false, false, true, false, n = 4 },
    { true, false, false, false, n = 4 },
    { false, true, false, false, n = 4 },
    { false, true, false, true, n = 4 },
    { false, true, false, true, n = 4 },
    { true, false, false, true, n = 4 },
    { false, true, false, true, n = 4 },
    { true, false, false, true, n = 4 },
    { true, false, false, false, n = 4 },
    { true, false, false, true, n = 4 },
    { true, false, false, false, n = 4 },
    { false, true, false, false, n = 4 },
    { true, false, false, false, n = 4 },
    { false, false, true, false, n = 4 },
    { true, true, n = 2 },
  },
  ["random sequences"] = {
    { 0.68980386685726791, 6, 1, "0xa3bbf2a0ec284d6d", n = 4 },
    { 0.62370653666911768, 825709, 2.5, n = 3 },
    { 0.33328089174881015, 440371, 3.5, n = 3 },
    { 0.83364728645928898, 81799, 7.5, n = 3 },
    { 0.094673123015543051, 912364, 2.5, n = 3 },
    { -0.36768558353868347, 6.4130234020426249, n = 2 },
    { 0.81569242477416992, 0.70905673503875732, 0.44795429706573486, n = 3 },
  },
  ["the window"] = {
    { 1, 3, 4, n = 3 },
    { true, "boolean", n = 2 },
    { true, false, n = 2 },
  },
  ["input"] = {
    { false, false, n = 2 },
  },
  ["files and compression"] = {
    { "hi", n = 1 },
    { true, true, 7457, n = 3 },
    { "text", n = 1 },
  },
  ["enet sets a global"] = {
    { true, "function", n = 2 },
  },
  ["joints"] = {
    { 0, n = 1 },
    { 0, n = 1 },
    { 0, n = 1 },
    { 0.25, n = 1 },
    { 0, 2, 5, n = 3 },
    { 4, n = 1 },
  },
}
