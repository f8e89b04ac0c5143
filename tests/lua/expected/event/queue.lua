-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["events come out in order, with their arguments"] = {
    { true, n = 1 },
    { true, n = 1 },
    { "first", 1.5, "two\000", false, n = 4 },
    { "second", n = 1 },
    { n = 0 },
  },
  ["the first nil ends the arguments"] = {
    { "gap", 1, n = 2 },
  },
  ["tables are copied and objects are shared"] = {
    { { 1, { ["a"] = { "x" }, ["b"] = { "x" } }, [true] = 0.5 }, [3] = false, [4] = true, n = 4 },
  },
  ["quit is an event"] = {
    { true, n = 1 },
    { "quit", n = 2 },
    { "quit", "restart", n = 2 },
  },
  ["clear empties the queue"] = {
    { n = 0 },
  },
  ["what cannot be copied is refused"] = {
    { n = 0 },
  },
}
