-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["a closed File"] = {
    { "<File>", "closed.tar.gz", "gz", "c", false, 6, true, n = 7 },
    { "ab", "abcdef", false, false, false, true, [8] = "Invalid position.", n = 8 },
    { [2] = "File is not opened for writing.", n = 2 },
    { [2] = "File is not opened for writing.", n = 2 },
    { [2] = "Could not open file missing. Does not exist.", n = 2 },
    { [2] = "Could not open file missing. Does not exist.", n = 2 },
    { "", [3] = "Could not open file missing. Does not exist.", n = 3 },
    { "Invalid file open mode 'rb', expected one of: 'c', 'r', 'w', 'a'", n = 1 },
  },
  ["reading"] = {
    { "r", true, false, "012", 3, false, n = 6 },
    { "34", "", "56789", 5, n = 4 },
    { true, "", 0, n = 3 },
    { true, "89", false, true, 50, true, "", 0, n = 8 },
    { [2] = "Invalid read size.", n = 2 },
    { [2] = "File is not opened for writing.", n = 2 },
    { true, "c", true, 0, n = 4 },
  },
  ["writing"] = {
    { true, true, 8, 8, false, n = 5 },
    { true, true, true, "aXcdefgh", [6] = "File is not opened for reading.", n = 6 },
    { true, true, "a", 8, true, "aXcdefgh!", 9, n = 7 },
  },
  ["what an open File has written can be seen"] = {
    { "", 0, "new old", n = 3 },
    { 1, 3, "file", n = 3 },
    { true, "two more", true, n = 3 },
    { "return 1", true, true, false, n = 4 },
    { true, true, true, true, 0, n = 5 },
  },
  ["a forgotten File does not undo a later save"] = {
    { true, true, true, true, true, n = 5 },
    { "second", 6, n = 2 },
  },
  ["buffering"] = {
    { "none", 0, n = 2 },
    { true, false, true, "full", 64, n = 5 },
    { true, "", 2, true, "a\010", n = 5 },
    { true, true, "a\010", true, "a\010bc\010", n = 5 },
    { true, true, "a\010bc\010d", "none", 0, n = 5 },
    { true, true, true, "a\010bc\010de", n = 4 },
  },
  ["lines keep their own position"] = {
    { { { "one", "w", 6 }, { "two", "o", 7 }, { "three", "\013", 8 } }, false, n = 2 },
    { "r", "one", true, n = 3 },
    { "File needs to stay in read mode.", n = 1 },
  },
  ["FileData"] = {
    { "<FileData>", true, "art.PNG", "PNG", "pixels", 6, n = 6 },
    { "<FileData>", true, "art.PNG", "PNG", "pixels", 6, n = 6 },
    { "<FileData>", true, "empty", "", "", 0, n = 6 },
    { "<FileData>", true, "a.b.c", "c", "bytes", 5, n = 6 },
    { [2] = "Could not open file missing. Does not exist.", n = 2 },
  },
}
