-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["where things are"] = {
    { "runtime-tests", "/", [4] = "File does not exist on disk.", n = 4 },
  },
  ["the source and fused mode are set once"] = {
    { false, false, n = 2 },
  },
  ["the save folder hides the source, unless it is appended"] = {
    { true, n = 1 },
    { false, n = 1 },
    { "other/nested", [3] = true, [4] = "/other/nested", n = 4 },
    { [2] = true, [3] = true, n = 3 },
  },
  ["mounting from the save folder"] = {
    { true, true, n = 3 },
    { { ["type"] = "directory" }, { ["modtime"] = 0, ["size"] = 0, ["type"] = "directory" }, 5, n = 3 },
    { { "first" }, { "maps" }, "level", 5, n = 4 },
    { 5, false, true, "ve", false, true, n = 6 },
    { true, false, n = 3 },
    { true, "a", true, n = 4 },
    { false, n = 1 },
    { false, n = 1 },
    { false, n = 1 },
    { false, n = 1 },
    { false, n = 1 },
    { false, n = 1 },
    { false, n = 1 },
  },
  ["mounting Data, first or last"] = {
    { true, true, "first", "first.zip", n = 4 },
    { true, "last", true, "last", n = 4 },
    { true, "first", false, true, n = 5 },
    { false, n = 1 },
  },
  ["a zip may follow other bytes"] = {
    { true, "b", n = 2 },
  },
  ["symbolic links can be switched off"] = {
    { true, n = 1 },
    { false, "directory", n = 2 },
  },
}
