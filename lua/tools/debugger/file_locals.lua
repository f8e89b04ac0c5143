-- Reaches a file's top-level locals through any function that uses them, since Lua gives each function only its own.
local util = require("jit.util")

local fileLocals = {}

local traps ---@type runtime.Traps
--- The prototypes of the functions that are defined at the top level of a chunk.
local isTopLevel = setmetatable({}, { __mode = "k" })
--- For each chunk's name, a function that uses each local. Finding them takes a walk through all objects.
local users = {} ---@type table<string, table<string, function>>

---@param closure function
---@return fun(): any
local function constantsOf(closure)
  local slot = 0
  return function()
    slot = slot + 1
    return util.funck(closure, -slot)
  end
end

---@param opened runtime.Traps
function fileLocals.start(opened)
  traps = opened
end

--- To be called when a chunk first runs.
---@param main function
function fileLocals.adopt(main)
  for constant in constantsOf(main) do
    if type(constant) == "proto" then isTopLevel[constant] = true end
  end
  users[debug.getinfo(main, "S").source] = nil
end

--- Has the next search see the functions that were made since the last.
function fileLocals.forget()
  users = {}
end

---@param chunkName string
---@return table<string, function>
local function search(chunkName)
  local found = {}
  for _, closure in ipairs(traps.closures(chunkName)) do
    local info = util.funcinfo(closure)
    for slot = 1, isTopLevel[info.proto] and info.upvalues or 0 do
      local name = debug.getupvalue(closure, slot)
      found[name] = found[name] or closure
    end
  end
  return found
end

--- A function that has the local as an upvalue.
---@param name any
---@param frame runtime.Frame? With none, the file is main.lua.
---@return function?
function fileLocals.userOf(name, frame)
  -- A function that names it and has no such upvalue means the global, and that may be the very bug.
  if frame and util.funcinfo(frame.func).proto then
    for constant in constantsOf(frame.func) do
      if constant == name then return nil end
    end
  end
  local chunkName = frame and frame.chunkName or "@main.lua"
  users[chunkName] = users[chunkName] or search(chunkName)
  return users[chunkName][name]
end

return fileLocals
