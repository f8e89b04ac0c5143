-- The game's frames, through all coroutines that are waiting for each other. The debugger runs in one of its own,
-- so that the levels in these hold still.
local getinfo, status = debug.getinfo, coroutine.status

local stack = { mainThread = debug.getregistry()["runtime.mainThread"] --[[@as thread]] }

--- Finding a level takes time in proportion to it.
local MOST_LEVELS = 1000

---@class runtime.Frame
---@field thread thread
---@field level integer
---@field func function
---@field line integer
---@field name string
---@field chunkName string

---@param info table
---@return boolean
local function isTheGames(info)
  return info.currentline >= 0 and info.linedefined >= 0 and info.source:sub(1, 10) ~= "=[runtime "
end

--- The coroutine that `thread` has resumed: an argument of `coroutine.resume`, or what `coroutine.wrap` has wrapped.
---@param thread thread
---@return thread?
local function resumedBy(thread)
  local top = getinfo(thread, 0, "f")
  if not top then return nil end
  for _, found in pairs({ select(2, debug.getupvalue(top.func, 1)), (select(2, debug.getlocal(thread, 0, 1))) }) do
    if type(found) == "thread" and status(found) == "normal" then return found end
  end
end

--- `innermost` and the threads that wait for it.
---@param innermost thread
---@return thread[]
function stack.chain(innermost)
  local threads, thread = {}, stack.mainThread ---@type thread[], thread?
  while thread and thread ~= innermost do
    table.insert(threads, 1, thread)
    thread = resumedBy(thread)
  end
  table.insert(threads, 1, innermost)
  return threads
end

local MOST_PARENTS = 16

--- Lua has no name for a method that was called as `object[hook](object)`, as the kit does. This runs none of the
--- game's code.
---@return string?
local function methodName(object, func)
  for _ = 1, MOST_PARENTS do
    if type(object) ~= "table" then return nil end
    for name, value in next, object do
      if rawequal(value, func) and type(name) == "string" then return name end
    end
    object = rawget(debug.getmetatable(object) or {}, "__index")
  end
  return nil
end

---@param info table
---@param caller table?
---@return string
local function nameOf(info, caller, thread, level)
  if info.what == "main" then return "main chunk" end
  -- The runtime calls the callbacks by names of its own.
  if not (caller and isTheGames(caller)) then
    for name, callback in next, love do
      if rawequal(callback, info.func) and type(name) == "string" then return "love." .. name end
    end
  end
  local first, object = debug.getlocal(thread, level, 1)
  local name = info.name or first == "self" and methodName(object, info.func)
  return name or ("function at line %d"):format(info.linedefined)
end

--- The innermost first, without the runtime's own and those of C.
---@param threads thread[]
---@param most integer?
---@return runtime.Frame[]
function stack.frames(threads, most)
  local frames = {}
  for _, thread in ipairs(threads) do
    local info = getinfo(thread, 0, "Slnf")
    for level = 0, MOST_LEVELS do
      if not info or #frames == most then break end
      local caller = getinfo(thread, level + 1, "Slnf")
      if isTheGames(info) then
        frames[#frames + 1] = {
          thread = thread, level = level, func = info.func, line = info.currentline, chunkName = info.source,
          name = nameOf(info, caller, thread, level),
        }
      end
      info = caller
    end
  end
  return frames
end

--- A frame that only points at a line. Its level and its function are native, and so have no variables.
---@param file string
---@param line integer
---@return runtime.Frame
function stack.place(file, line)
  return { thread = stack.mainThread, level = 0, func = print, line = line, name = "error", chunkName = "@" .. file }
end

--- Whether an error that is being raised on this thread will end up in the runtime's guard.
---@return boolean
function stack.isUncaught()
  for level = 2, coroutine.running() and 0 or MOST_LEVELS do
    local info, caller = getinfo(level, "f"), getinfo(level + 1, "S")
    if not (info and caller) then break end
    if info.func == pcall or info.func == xpcall then return caller.source == '=[runtime "boot/guard.lua"]' end
  end
  return false
end

--- How many levels the thread has.
---@param thread thread
---@return integer
function stack.depth(thread)
  local present, absent = -1, 16
  while getinfo(thread, absent, "") do present, absent = absent, absent * 2 end
  while absent - present > 1 do
    local middle = math.floor((present + absent) / 2)
    if getinfo(thread, middle, "") then present = middle else absent = middle end
  end
  return absent
end

--- The coroutine in which an error began, if the game has only passed it on, and those that it went through.
---@param failed thread[]
---@param message any
---@return thread[]
function stack.origins(failed, message)
  local found, seen = {}, {}
  for _, thread in ipairs(type(message) == "string" and failed or {}) do
    local frame = stack.frames({ thread }, 1)[1]
    local place = frame and ("%s:%d:"):format(getinfo(frame.func, "S").short_src, frame.line)
    local at = place and not seen[place] and message:find(place, 1, true)
    if at then found[#found + 1], seen[place], seen[thread] = thread, true, at end
  end
  -- Each `coroutine.wrap` puts its own position in front.
  table.sort(found, function(a, b) return seen[a] > seen[b] end)
  return found
end

return stack
