-- Prepares a new Lua state, the main one or a thread's.

-- LuaJIT's default limits suit small programs; a game outgrows them and loses its compiled code.
if jit.status() then
  jit.opt.start("maxtrace=4000", "maxrecord=8000", "maxmcode=32768", "sizemcode=512")
end

-- Lua 5.0 names that LÖVE keeps for old games.
rawset(math, "mod", math.fmod)
rawset(string, "gfind", string.gmatch)

love = require("love")
require("love.data")
