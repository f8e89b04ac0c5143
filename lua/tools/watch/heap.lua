-- Replaces values wherever the game holds them.
local next, type, rawget, rawset = next, type, rawget, rawset
local getinfo, getmetatable, getupvalue = debug.getinfo, debug.getmetatable, debug.getupvalue

local heap = {
  --- What the game can come back to, but cannot be reached from its globals.
  roots = { debug.getregistry(), _G, getmetatable("") },
}

local HOLDS_VALUES = { table = true, ["function"] = true, userdata = true, thread = true }

local function walkTable(container, visit)
  local renamed
  for key, value in next, container do
    local newKey, newValue = visit(key), visit(value)
    if newValue then rawset(container, key, newValue) end
    if newKey then
      renamed = renamed or {}
      renamed[key] = newKey
    end
  end
  if not renamed then return end
  for key, newKey in next, renamed do
    rawset(container, newKey, rawget(container, key))
    rawset(container, key, nil)
  end
end

local function walkUpvalues(closure, visit)
  for slot = 1, math.huge do
    local name, value = getupvalue(closure, slot)
    if not name then return end
    local new = visit(value)
    -- A C function's have no names, and are its own business.
    if new and name ~= "" then debug.setupvalue(closure, slot, new) end
  end
end

local function walkStack(thread, visit)
  for level = 0, math.huge do
    local frame = getinfo(thread, level, "Sf")
    if not frame then return end
    if frame.source:sub(1, 1) ~= "=" then
      visit(frame.func)
      for slot = 1, math.huge do
        local name, value = debug.getlocal(thread, level, slot)
        if not name then break end
        local new = visit(value)
        if new and name:sub(1, 1) ~= "(" then debug.setlocal(thread, level, slot, new) end
      end
    end
  end
end

--- Asks `substitute` once about each function, table and object, and puts the answer in its place.
---@param substitute fun(value: any): any
---@param closed table? The class of objects that are not looked into.
---@return table[] classes The tables met that are their own `__index`.
function heap.replace(substitute, closed)
  local answers, pending, count, classes = {}, {}, 0, {}
  local function visit(value)
    if not HOLDS_VALUES[type(value)] or closed and rawequal(getmetatable(value), closed) then return nil end
    local answer = answers[value]
    if answer == nil then
      answer = substitute(value) or false
      answers[value], pending[count + 1], count = answer, value, count + 1
      if answer then answers[answer], pending[count + 1], count = false, answer, count + 1 end
    end
    return answer
  end

  visit(heap.roots)
  visit((coroutine.running()))
  while count > 0 do
    local value = pending[count]
    local kind = type(value)
    count = count - 1
    if kind == "table" then
      walkTable(value, visit)
      if rawequal(rawget(value, "__index"), value) then classes[#classes + 1] = value end
    else
      visit(debug.getfenv(value)) ---@diagnostic disable-line: access-invisible
      if kind == "function" then walkUpvalues(value, visit) end
      if kind == "thread" then walkStack(value, visit) end
    end
    local metatable = visit(getmetatable(value))
    if metatable then debug.setmetatable(value, metatable) end
  end
  -- Compiled code has the old values built in.
  jit.flush()
  return classes
end

return heap
