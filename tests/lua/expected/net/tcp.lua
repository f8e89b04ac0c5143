-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["a socket is a master, then a server or a client"] = {
    { "userdata", "tcp{master}", "tcp{server}", -1, -1, n = 5 },
    { 1, n = 1 },
    { "tcp{client}", "tcp{client}", "inet4", true, n = 4 },
    { 1, -1, [4] = "closed", [5] = 0, n = 5 },
    { [2] = "closed", [3] = "", n = 3 },
  },
  ["receive reads lines, lengths and everything"] = {
    { 24, n = 3 },
    { "one", n = 3 },
    { true, "pre-two", n = 4 },
    { "", n = 3 },
    { "123", n = 3 },
    { "ab45", n = 3 },
    { "", n = 3 },
    { 1, n = 1 },
    { "678rest\000", n = 3 },
    { [2] = "closed", [3] = "", n = 3 },
    { [2] = "closed", [3] = "", n = 3 },
    { 24, 24, n = 2 },
    { 1, 5, 1, n = 3 },
  },
  ["send takes a range"] = {
    { 3, n = 3 },
    { 5, n = 3 },
    { 5, n = 3 },
    { 3, n = 3 },
    { 1, n = 3 },
    { [2] = "closed", [3] = "bcdeabcdea", n = 3 },
  },
  ["a timeout keeps the partial result"] = {
    { 1, [3] = "timeout", [4] = "part", n = 4 },
    { 1, -1, 0.01, n = 3 },
    { [2] = "timeout", [3] = "kept", n = 3 },
    { [2] = "timeout", n = 2 },
  },
  ["select reports what is ready, buffered input included"] = {
    { {  }, {  }, "timeout", n = 3 },
    { {  }, {  }, "timeout", n = 3 },
  },
  ["a connection can be made without blocking"] = {
    { [3] = "already connected", n = 3 },
  },
  ["failures have LuaSocket's messages"] = {
    { [2] = "address already in use", n = 2 },
    { 1, n = 1 },
    { [2] = "connection refused", n = 2 },
    { 1, 1, n = 2 },
  },
  ["options"] = {
    { false, 1, true, n = 3 },
    { false, 1, true, n = 3 },
    { false, 1, true, n = 3 },
    { 1, { ["on"] = true, ["timeout"] = 3 }, n = 2 },
  },
  ["sources and sinks"] = {
    { 1, n = 1 },
    { 1, n = 1 },
    { 1, { "head" }, n = 2 },
    { 1, n = 1 },
  },
}
