-- Runs the game's code so that every error is handled. xpcall alone skips its handler, or leaves it no room, when the
-- stack or the memory has run out.
---@class runtime.Guard
---@field observer function? Sees each error first, on the failed stack if it can.
local guard = {}

local xpcall, pcall, type, traceback, find, sub = xpcall, pcall, type, debug.traceback, string.find, string.sub
local noteInterruption = require("runtime.saves").noteInterruption
local weighFailure = require("runtime.compat").weighFailure

--- Recursion through coroutines or pcall adds a position to the message at each level.
local LONGEST_OVERFLOW = 300
--- In compiled code, LuaJIT may unwind the stack before anything can look at it.
local UNPLACED = " (a function keeps calling itself; to see which, put jit.off() at the top of main.lua)"

--- The traceback of a stack that has been unwound since, while its error is handled.
local unwound ---@type string?

--- The stack of the error that is being handled.
---@return string
function guard.traceback()
  return unwound or traceback("", 2)
end

---@param message any
---@return boolean
local function isOverflow(message)
  return type(message) == "string" and find(message, "stack overflow", 1, true) ~= nil
end

---@param handler fun(message: any) Runs on the failed stack if there is room, so that it can take a traceback.
---@param passing any? An error value that is no failure. The handler does not get it.
---@return fun(action: function): boolean, any, any attempt Like pcall.
function guard.new(handler, passing)
  local isHandled, overflow, trace = false, nil, nil

  local function onFailedStack(message)
    if isOverflow(message) then
      overflow = message
      trace = traceback("", 2)
      if guard.observer then pcall(guard.observer, message) end
    elseif passing == nil or message ~= passing then
      noteInterruption()
      -- This does not return if the game is restarted on another API.
      if type(message) == "string" then weighFailure(message) end
      if guard.observer then guard.observer(message) end
      handler(message)
      isHandled = true
    end
    return message
  end

  return function(action)
    isHandled, overflow, trace = false, nil, nil
    local ok, result, second = xpcall(action, onFailedStack)
    if ok or isHandled or passing ~= nil and result == passing then return ok, result, second end
    noteInterruption()
    result, unwound = overflow or result, trace or ""
    if isOverflow(result) and #result > LONGEST_OVERFLOW and not find(result, "\n") then
      result = "..." .. sub(result, -LONGEST_OVERFLOW)
    end
    if result == "stack overflow" and not trace then result = result .. UNPLACED end
    if guard.observer and not trace then pcall(guard.observer, result) end
    pcall(handler, result)
    unwound = nil
    return false, result
  end
end

return guard
