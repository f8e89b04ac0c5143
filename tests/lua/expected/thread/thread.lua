-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["start, wait and start again"] = {
    { "<Thread>", false, n = 3 },
    { true, true, n = 2 },
    { true, { "job", 4, { 1 } }, n = 2 },
    { false, n = 2 },
    { true, true, n = 2 },
    { true, { "job", 4, { 2 } }, n = 2 },
    { false, n = 2 },
  },
  ["a running thread does not start twice"] = {
    { false, 2, n = 2 },
  },
  ["code from a name, a File or Data"] = {
    { [2] = "@worker.lua", n = 2 },
    { [2] = "@worker.lua", n = 2 },
    { [2] = "@given", n = 2 },
    { [2] = "@string", n = 2 },
    { [2] = true, n = 2 },
  },
  ["what a thread starts with"] = {
    { { { ["data"] = true, ["event"] = false, ["filesystem"] = true, ["graphics"] = false, ["thread"] = true, ["timer"] = false }, "from the game", "runtime-tests", true }, n = 1 },
  },
  ["Data and Files are shared"] = {
    { "abc", 3, n = 2 },
  },
  ["threads count together under performAtomic"] = {
    { 800, 0, n = 2 },
  },
  ["an error becomes an event"] = {
    { true, true, n = 2 },
    { "string:2: broken", true, n = 2 },
    { true, true, n = 2 },
    { "string:2: unexpected symbol near 'return'", false, n = 2 },
    { true, true, n = 2 },
    { "string:2: Data size must be a positive number.", true, n = 2 },
  },
  ["a script cannot yield, and can catch that"] = {
    { { false, "attempt to yield across C-call boundary" }, false, n = 2 },
  },
}
