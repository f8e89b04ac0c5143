-- Runs code so that neither an error nor an endless loop reaches the game.
local native = require("tools.native")
local show = require("tools.console.show")

local getinfo, find, format = debug.getinfo, string.find, string.format
local sethook = debug.sethook ---@type function

local SECONDS = 2
local MEGABYTES = 1024
--- Few, since each may be a call that sleeps or takes much memory.
local INSTRUCTIONS_BETWEEN_LOOKS = 25
local MOST_CALLERS = 8

--- The lines of the game's files that a failed coroutine was in.
---@param thread thread
---@return string
local function callers(thread)
  local lines = {}
  for level = 0, 100 do
    local frame = getinfo(thread, level, "Sln")
    if not frame or #lines == MOST_CALLERS then break end
    if find(frame.source, "^@") then
      -- A function that the prompt has called last has lost its name, and has that of the prompt's code.
      local caller = getinfo(thread, level + 1, "S")
      local isNamed = frame.name and caller and not find(caller.source, "^=%[runtime")
      local name = isNamed and format(" in '%s'", frame.name) or ""
      lines[#lines + 1] = format("\n  %s:%d%s", frame.short_src, frame.currentline, name)
    end
  end
  return table.concat(lines)
end

--- Resumes `thread` under a hook that ends it at the limits.
---@return boolean ok
---@return any problem
local function resume(thread)
  local deadline, mostKilobytes = native.now() + SECONDS, collectgarbage("count") + MEGABYTES * 1024
  local own, reason = coroutine.running(), nil
  local function look()
    if coroutine.running() == own then return end
    reason = reason or native.now() > deadline and format("Stopped after %d seconds", SECONDS)
      or collectgarbage("count") > mostKilobytes and format("Stopped after it took %d MiB", MEGABYTES)
    if not reason then return end
    -- From now on at every step, so that no pcall can go on.
    sethook(look, "", 1)
    error(reason, 0)
  end

  local hook, mask, count = debug.gethook()
  -- A hook that is written in C could not be put back.
  if type(hook) == "string" then return coroutine.resume(thread) end
  -- Compiled code calls no hook.
  local wasCompiling = jit.status()
  jit.off()
  jit.flush()
  sethook(look, "", INSTRUCTIONS_BETWEEN_LOOKS)
  local ok, problem = coroutine.resume(thread)
  sethook(hook, mask, count)
  if wasCompiling then jit.on() end
  return ok and not reason, reason or problem
end

---@param action fun()
---@return string? problem
local function run(action)
  local thread = coroutine.create(action)
  local ok, problem = resume(thread)
  if ok then return coroutine.status(thread) ~= "dead" and "The prompt cannot yield" or nil end
  if type(problem) ~= "string" then
    -- Showing it may run the game's code too.
    local value = problem
    problem = "An error that cannot be shown"
    resume(coroutine.create(function() problem = show.value(value) end))
  end
  return problem .. callers(thread)
end

---@param action fun()
---@return string? problem
return function(action)
  local before, problem = collectgarbage("count"), run(action)
  -- The collector would leave what a runaway loop has taken until there is twice as much.
  if problem and collectgarbage("count") > 2 * before then collectgarbage() end
  return problem
end
