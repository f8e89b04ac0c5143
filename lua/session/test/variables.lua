-- Finds a file's local variables, through the functions that use them.
local variables = {}

local getinfo, getupvalue, getlocal, getmetatable = debug.getinfo, debug.getupvalue, debug.getlocal, debug.getmetatable
local type, next, globals, registry = type, next, _G, debug.getregistry()

---@type table<string, { user: function, index: integer }>
local found = {}

--- Visits what the game can reach, nearest first, until `matches` gives an upvalue's index.
---@param matches fun(candidate: function): integer?
---@return { user: function, index: integer }?
local function search(matches)
  local queue, seen, count = {}, {}, 0
  local function add(value)
    local kind = type(value)
    if (kind == "table" or kind == "function" or kind == "thread") and not seen[value] then
      count, seen[value] = count + 1, true
      queue[count] = value
    end
  end
  add(love)
  add(globals)
  add(registry["runtime.mainThread"])
  add(registry)
  local position = 0
  while position < count do
    position = position + 1
    local value = queue[position] ---@type any
    if type(value) == "table" then
      for key, item in next, value do
        add(key)
        add(item)
      end
      add(getmetatable(value))
    elseif type(value) == "function" then
      local index = matches(value)
      if index then return { user = value, index = index } end
      for upvalue = 1, getinfo(value, "u").nups do add((select(2, getupvalue(value, upvalue)))) end
    else
      local level = 0
      while getinfo(value, level, "f") do
        add(getinfo(value, level, "f").func)
        local slot = 1
        while getlocal(value, level, slot) do
          add((select(2, getlocal(value, level, slot))))
          slot = slot + 1
        end
        level = level + 1
      end
    end
  end
end

--- A function of `file` that uses its local `name`, and which of its upvalues that is.
---@param name string
---@param file string
---@return function? user
---@return integer? index
function variables.find(name, file)
  local source, key = "@" .. file, file .. " " .. name
  found[key] = found[key] or search(function(candidate)
    local info = getinfo(candidate, "Su")
    for index = 1, info.source == source and info.nups or 0 do
      if getupvalue(candidate, index) == name then return index end
    end
  end)
  if found[key] then return found[key].user, found[key].index end
end

return variables
