-- Prepares a new Lua state, the main one or a thread's.

require("love.boot.compiler")

-- Lua 5.0 names that LÖVE keeps for old games.
rawset(math, "mod", math.fmod)
rawset(string, "gfind", string.gmatch)

love = require("love")
require("love.data")
