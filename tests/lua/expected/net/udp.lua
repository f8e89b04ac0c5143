-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["datagrams go to an address"] = {
    { 3, 0, n = 2 },
    { "", n = 1 },
    { "too", 8192, n = 2 },
    { [2] = "timeout", n = 2 },
    { false, "inet4", 1, n = 3 },
  },
  ["a connected socket has one peer"] = {
    { 1, "udp{connected}", 4, n = 3 },
    { "pong", n = 1 },
    { 1, 4, "free", n = 3 },
  },
  ["options"] = {
    { false, 1, true, n = 3 },
    { 1, false, n = 2 },
    { 1, "127.0.0.1", n = 2 },
    { 1, n = 1 },
    { 1, 1, n = 2 },
  },
  ["names of this machine"] = {
    { "127.0.0.1", "127.0.0.1", "table", "string", n = 4 },
    { { { ["addr"] = "127.0.0.1", ["family"] = "inet" } }, { { ["addr"] = "::1", ["family"] = "inet6" } }, n = 2 },
  },
  ["try, protect and skip"] = {
    { 1, 2, 3, n = 3 },
    { [2] = "problem", n = 2 },
    { 1, "c", "d", n = 3 },
  },
}
