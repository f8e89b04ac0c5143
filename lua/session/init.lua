-- Makes a play repeatable: Lua's own clocks follow the game's, and objects keep their names.
local native = require("runtime.session.native")

---@class runtime.Session
---@field onEnd (fun(): boolean)? Under `--watch`, is asked where a replay would end the game. True keeps it open.
local session = {}

---@type runtime.TestRunner?
local runner = native.isTest and require("runtime.test.runner") or nil
local recording = native.hasRecording and require("runtime.session.recording") or nil

local function replaceClocks()
  local now, start, floor = native.now, native.start + (runner and runner.elapsed or 0), math.floor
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

--- Games use `tostring(object)` as a key, and its address as a seed. So each object gets a made-up one.
local function replaceAddresses()
  local tostring, type, match, format = tostring, type, string.match, string.format
  local hasAddress = { table = true, ["function"] = true, thread = true, userdata = true }
  local addresses, last = setmetatable({}, { __mode = "k" }), 0x7f0000000000 + math.floor(native.start) * 8

  rawset(_G, "tostring", function(...)
    local value = ...
    if not hasAddress[type(value)] then return tostring(...) end
    local text = tostring(value)
    local label = type(text) == "string" and match(text, "^(%a+: 0x)%x%x%x%x%x%x%x%x+$")
    if not label then return text end
    if not addresses[value] then last, addresses[value] = last + 64, last end
    return format("%s%x", label, addresses[value])
  end)
end

--- To be called before any of the game's code.
function session.start()
  replaceClocks()
  replaceAddresses()
  if runner then runner.start() end
  if not recording then return end
  recording.watchLua()
  local exit = os.exit
  rawset(os, "exit", function(code, close)
    if session.onEnd then session.onEnd() end
    if native.finish() then return exit(code, close) end
    return exit(1, close)
  end)
end

--- To be called once the modules are loaded.
function session.watchModules()
  if recording then recording.watchLove() end
  if runner then runner.watchModules() end
end

---@param isIdle boolean? Whether the game has only waited for an event.
---@return boolean isLast
function session.endFrame(isIdle)
  if recording then recording.endFrame() end
  local isLast = native.endFrame(isIdle)
  if isLast and session.onEnd then return not session.onEnd() end
  return isLast or runner ~= nil and runner.resume()
end

---@param message any The error that has ended the game.
function session.fail(message)
  native.fail()
  if runner then runner.fail(message) end
end

--- The exit code, or "restart", for a game that ends with this one.
---@param code any
---@return any
function session.conclude(code)
  if runner then code = runner.finish(code) and "restart" or 0 end
  if code == "restart" then return code end
  return native.finish() and code or 1
end

return session
