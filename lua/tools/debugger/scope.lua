-- A frame's variables, and running the editor's code among them.
local fileLocals = require("tools.debugger.file_locals")
local native = require("tools.native")

local scope = {}

local globals = getfenv(0)
--- How long the editor's code may run, in seconds.
local TIME_LIMIT = 3

---@class runtime.Entry
---@field name string
---@field value any
---@field set (fun(value: any))?
---@field text string? What stands for one that is no value but a heading.
---@field list runtime.Lister? What unfolds under that.

--- Setting one flushes compiled code, which takes a local that is never assigned for a constant.
---@param name string
---@param value any
---@param assign fun(value: any)
---@return runtime.Entry
local function settable(name, value, assign)
  return { name = name, value = value, set = function(new)
    assign(new)
    jit.flush()
  end }
end

--- Of two with one name, only the one that the code would see.
---@param frame runtime.Frame
---@return runtime.Entry[]
function scope.locals(frame)
  local found, places = {}, {}
  for slot = 1, math.huge do
    local name, value = debug.getlocal(frame.thread, frame.level, slot)
    if not name then break end
    if name:sub(1, 1) ~= "(" then
      places[name] = places[name] or #found + 1
      local function assign(new) debug.setlocal(frame.thread, frame.level, slot, new) end
      found[places[name]] = settable(name, value, assign)
    end
  end
  return found
end

---@param frame runtime.Frame?
---@return table arguments With their number under `n`.
function scope.varargs(frame)
  local found = { n = 0 }
  while frame and debug.getlocal(frame.thread, frame.level, -found.n - 1) do
    found.n = found.n + 1
    found[found.n] = select(2, debug.getlocal(frame.thread, frame.level, -found.n))
  end
  return found
end

---@param closure function
---@return runtime.Entry[]
function scope.upvalues(closure)
  local found = {}
  for slot = 1, debug.getinfo(closure, "u").nups do
    local name, value = debug.getupvalue(closure, slot)
    if name and name ~= "" then
      found[#found + 1] = settable(name, value, function(new) debug.setupvalue(closure, slot, new) end)
    end
  end
  return found
end

---@param frame runtime.Frame?
---@return table
function scope.globals(frame)
  return frame and getfenv(frame.func) or globals
end

---@param variables runtime.Entry[]
---@param name any
---@return runtime.Entry?
local function named(variables, name)
  for _, variable in ipairs(variables) do
    if variable.name == name then return variable end
  end
end

---@param frame runtime.Frame?
---@param name any
---@return runtime.Entry?
local function find(frame, name)
  local own = frame and (named(scope.locals(frame), name) or named(scope.upvalues(frame.func), name))
  if own then return own end
  local user = rawget(scope.globals(frame), name) == nil and fileLocals.userOf(name, frame)
  return user and named(scope.upvalues(user), name) or nil
end

--- Calls what may run the game's code, such as a metamethod.
---@param action function
---@return boolean ok
---@return any ...
function scope.attempt(action, ...)
  local function conclude(...)
    native.setDeadline(nil)
    return ...
  end
  native.setDeadline(TIME_LIMIT)
  -- In a coroutine of its own, a yield cannot leave the debugger.
  return conclude(coroutine.resume(coroutine.create(function(...) return action(...) end), ...))
end

--- To be called when the state is interrupted during `scope.attempt`.
function scope.checkTime()
  if native.isOverdue() then error(("It was stopped after %d seconds"):format(TIME_LIMIT), 0) end
end

--- Runs an expression, or with `mayBeStatement` any code.
---@param code string
---@param frame runtime.Frame?
---@param mayBeStatement boolean?
---@return boolean ok
---@return any ...
function scope.evaluate(code, frame, mayBeStatement)
  local name = '=[runtime "expression"]'
  local chunk, problem = loadstring("return " .. code, name)
  if not chunk and mayBeStatement then chunk, problem = loadstring(code, name) end
  local outer, isOver = scope.globals(frame), false
  local function conclude(ok, ...)
    -- A function that the code has made outlives the frame.
    isOver = true
    if ok or type((...)) ~= "string" then return ok, ... end
    return false, (string.gsub(..., '^%[runtime "[^"]*"%]:%d+: ', ""))
  end
  if not chunk then return conclude(false, problem) end
  setfenv(chunk, setmetatable({}, {
    __index = function(_, key)
      local variable = not isOver and find(frame, key)
      if variable then return variable.value end
      return outer[key]
    end,
    __newindex = function(_, key, value)
      local variable = not isOver and find(frame, key)
      if variable and variable.set then variable.set(value) else outer[key] = value end
    end,
  }))
  local varargs = scope.varargs(frame)
  return conclude(scope.attempt(chunk, unpack(varargs, 1, varargs.n)))
end

return scope
