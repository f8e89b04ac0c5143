-- Makes a play repeatable: Lua's own clocks follow the game's, and `pairs` keeps one order.
local native = require("runtime.session.native")

local session = {}

---@type runtime.TestRunner?
local runner = native.isTest and require("runtime.test.runner") or nil

local function replaceClocks()
  local now, start, floor = native.now, native.start, math.floor
  local time, date, randomseed, select = os.time, os.date, math.randomseed, select

  local function wholeSeconds() return floor(start + now()) end

  rawset(os, "clock", now)
  rawset(os, "time", function(fields)
    if fields == nil then return wholeSeconds() end
    return time(fields)
  end)
  rawset(os, "date", function(format, at) return date(format, at or wholeSeconds()) end)
  -- With no argument, LuaJIT asks the system for a seed.
  rawset(math, "randomseed", function(...)
    if select("#", ...) == 0 then return randomseed(wholeSeconds()) end
    return randomseed(...)
  end)

  local openSocket = package.preload["socket.core"]
  package.preload["socket.core"] = function(...)
    local socket = openSocket(...)
    function socket.gettime() return start + now() end
    return socket
  end
end

--- To be called before any of the game's code.
function session.start()
  replaceClocks()
  rawset(_G, "pairs", require("runtime.session.pairs"))
end

---@return boolean isLast
function session.endFrame()
  native.endFrame()
  return runner ~= nil and runner.resume()
end

---@param message any The error that has ended the game.
function session.fail(message)
  if runner then runner.fail(message) end
end

--- The exit code, or "restart", for a game that ends with this one.
---@param code any
---@return any
function session.conclude(code)
  -- A restart would begin the test anew.
  return runner and code == "restart" and 0 or code
end

return session
