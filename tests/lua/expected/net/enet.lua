-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["connecting"] = {
    { "connect", 42, "connected", 1, 4, 64, n = 6 },
    { "disconnected", "0.0.0.0:0", n = 3 },
  },
  ["packets of every kind"] = {
    { 0, n = 1 },
    { "receive", "reliable\000", 0, n = 3 },
    { 0, n = 1 },
    { "receive", "unreliable\000", 1, n = 3 },
    { 0, n = 1 },
    { "receive", "unsequenced\000", 2, n = 3 },
    { -1, n = 1 },
    { "", n = 1 },
  },
  ["packets that arrive together wait in order"] = {
    { "one", "two", 1, n = 3 },
    { "three", n = 1 },
  },
  ["the range coder shrinks packets"] = {
    { true, true, n = 2 },
  },
  ["disconnecting"] = {
    { "disconnect", 7, true, "disconnected", -1, n = 5 },
    { "disconnect", 7, true, "disconnected", -1, n = 5 },
    { "disconnect", 7, true, "disconnected", -1, n = 5 },
    { "disconnected", n = 1 },
  },
  ["a silent peer times out"] = {
    { 32, 5000, 30000, n = 3 },
    { 1, 1, 20, n = 3 },
    { 500, 10, n = 2 },
    { "disconnect", 4, n = 2 },
  },
  ["limits"] = {
    { 0, -1, "first", n = 3 },
  },
  ["errors"] = {
    { [2] = "enet: failed to create host (already listening?)", n = 2 },
    { "Missing port in address", n = 1 },
    { "Failed to parse address", n = 1 },
    { "Unknown packet flag: fast", n = 1 },
    { "Failed to create peer", n = 1 },
  },
  ["a port ends with its digits"] = {
    { true, true, n = 2 },
    { "Failed to parse address", n = 1 },
  },
  ["numbers wrap around as in C"] = {
    { [2] = "enet: failed to create host (already listening?)", n = 2 },
    { [2] = "enet: failed to create host (already listening?)", n = 2 },
    { 2, n = 1 },
    { 0, -1, n = 2 },
    { "12", 1, 4294967295, n = 3 },
    { 32, 4294967295, 30000, n = 3 },
    { 75, 75, n = 2 },
    { 85, 85, n = 2 },
    { "connecting", n = 1 },
  },
}
