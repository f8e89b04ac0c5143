-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["a tie is rounded away from zero"] = {
    { "1 3 -5 0.3 0.13  1001", n = 1 },
    { "3e+01 1.3e+02 0.13 1.23457e+06", "1.2345678901235e+14", "1.0000000000001e+14", n = 3 },
    { "0.1 1.00 0.10000000000000000555 1180591620717411303424", n = 1 },
  },
  ["the game runs on the main Lua thread"] = {
    { true, true, n = 2 },
  },
  ["love._modules names the loaded modules"] = {
    { { "audio", "data", "event", "filesystem", "font", "graphics", "image", "joystick", "keyboard", "math", "mouse", "physics", "sound", "system", "thread", "timer", "touch", "video", "window" }, n = 1 },
  },
  ["LuaJIT's modules load"] = {
    { "bc", "table", n = 2 },
    { "bcsave", "table", n = 2 },
    { "dump", "table", n = 2 },
    { "p", "table", n = 2 },
    { "v", "table", n = 2 },
    { "vmdef", "table", n = 2 },
    { "zone", "table", n = 2 },
    { "ADDVN", n = 1 },
  },
  ["love.arg.parseOption takes an option's values from arg"] = {
    { 1, true, true, true, n = 4 },
  },
}
