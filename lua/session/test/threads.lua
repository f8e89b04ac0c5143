-- Finds the errors of threads that nothing in the game has looked at.
local love, registry, getinfo, find = love, debug.getregistry(), debug.getinfo, string.find
local type, pcall, rawget = type, pcall, rawget

local threads = {}

local started, seenErrors = {}, {}
local getError ---@type function

--- To be called once the modules are loaded.
function threads.watch()
  local class = registry.Thread
  if not class then return end
  local start = class.start
  getError = class.getError
  function class.start(thread, ...)
    if type(thread) == "userdata" and seenErrors[thread] == nil then
      started[#started + 1], seenErrors[thread] = thread, false
    end
    return start(thread, ...)
  end
  function class.getError(thread)
    local message = getError(thread)
    if message then seenErrors[thread] = message end
    return message
  end
end

---@param owner any
---@return boolean
local function hasOwnHandler(owner)
  local handler = type(owner) == "table" and rawget(owner, "threaderror")
  if type(handler) ~= "function" then return handler and true or false end
  return not find(getinfo(handler, "S").source, "^=%[runtime ")
end

--- Its event may never have been handled: the test has ended first, or the game's loop or its old API drops it.
---@return string?
function threads.unseenError()
  if hasOwnHandler(love) or hasOwnHandler(rawget(love, "handlers")) then return nil end
  for index = 1, #started do
    -- The game may have released it.
    local ok, message = pcall(getError, started[index])
    if ok and message and message ~= seenErrors[started[index]] then return "A thread failed: " .. message end
  end
end

return threads
