-- Prepares a new Lua state, the main one or a thread's.

require("love.boot.compiler")

-- Lua 5.0 names that LÖVE keeps for old games.
rawset(math, "mod", math.fmod)
rawset(string, "gfind", string.gmatch)

-- Debian's LÖVE finds the Lua libraries that are installed on the system, such as LuaSec.
if jit.os == "Linux" then
  local machine = ({ x64 = "x86_64", arm64 = "aarch64" })[jit.arch] or jit.arch
  package.path = package.path .. ";/usr/share/lua/5.1/?.lua;/usr/share/lua/5.1/?/init.lua"
  package.cpath = ("%s;/usr/lib/%s-linux-gnu/lua/5.1/?.so;/usr/lib/lua/5.1/?.so"):format(package.cpath, machine)
end

if jit.os == "Windows" or jit.arch == "wasm32" then require("love.boot.dates") end
require("runtime.foreign")

love = require("love")
require("love.data")
