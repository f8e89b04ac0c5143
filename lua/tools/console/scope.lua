-- The names that the prompt sees: main.lua's locals, then the globals, then a few helpers.
local Script = require("tools.watch.script")
local native = require("tools.native")
local show = require("tools.console.show")
local variables = require("test.variables")

local getupvalue, find, format, match = debug.getupvalue, string.find, string.format, string.match
local MAIN = native.console.mainScript

local scope = { helpers = {} --[[@as table<string, any>]] }

--- A function that has a variable as an upvalue, and which one that is.
---@alias runtime.Place { user: function, index: integer }

--- The locals at the top level of a file. Of two with one name, the later one counts.
---@param file string
---@return table<string, runtime.Place>
function scope.locals(file)
  local places, numbers = {}, {}
  for key, cell in pairs(Script.all[file] and Script.all[file].cells or {}) do
    local name, number = match(key, "^([^ #]+)#(%d+)$")
    if name and tonumber(number) > (numbers[name] or 0) then
      places[name], numbers[name] = { user = cell, index = 1 }, tonumber(number)
    end
  end
  return places
end

---@param file string
---@param name string
---@return runtime.Place?
local function placeOf(file, name)
  local script = Script.all[file]
  if script and script.code then return scope.locals(file)[name] end
  -- A file that cannot be reloaded in place has no cells. Searching the heap is slow, so globals are spared it.
  if file == MAIN and rawget(_G, name) ~= nil then return nil end
  local user, index = variables.find(name, file)
  return user and index and { user = user, index = index } or nil
end

---@param place runtime.Place
---@return any
local function valueAt(place)
  return (select(2, getupvalue(place.user, place.index)))
end

--- What a name stands for. This runs none of the game's code.
---@param name string
---@return any
function scope.get(name)
  local place = placeOf(MAIN, name)
  if place then return valueAt(place) end
  local global = rawget(_G, name)
  if global == nil then return scope.helpers[name] end
  return global
end

--- The top-level locals of a file, as a table. Assigning to a field sets the local.
---@param file string?
---@return table
function scope.helpers.locals(file)
  file = file or MAIN
  if not Script.all[file] then error(format("the game has not loaded '%s'", tostring(file)), 2) end
  local function place(name)
    return placeOf(file, name) or error(format("%s has no local '%s' at its top level", file, tostring(name)), 3)
  end
  local function values()
    local all = {}
    for name, found in pairs(scope.locals(file)) do all[name] = valueAt(found) end
    return all
  end
  local view = setmetatable({}, {
    __index = function(_, name) return valueAt(place(name)) end,
    __newindex = function(_, name, value)
      local found = place(name)
      debug.setupvalue(found.user, found.index, value)
      -- Compiled code may have the old value built in.
      jit.flush()
    end,
  })
  show.views[view] = values
  return view
end

--- Compiles valid code so that it shares the locals that it names. A function that it makes goes on sharing them.
---@param code string
---@return function?
---@return string? problem
local function bind(code)
  local names, places = {}, {} --[[@as table<string, runtime.Place|false>]]
  for name in string.gmatch(code, "[%a_\128-\255][%w_\128-\255]*") do
    if places[name] == nil then
      local helper = scope.helpers[name]
      local isHelper = helper ~= nil and rawget(_G, name) == nil
      places[name] = placeOf(MAIN, name) or isHelper and { user = function() return helper end, index = 1 } or false
      if places[name] then names[#names + 1] = name end
    end
  end
  local declaration = #names > 0 and "local " .. table.concat(names, ",") or ""
  local make, problem = loadstring(declaration .. " return function(...) " .. code .. "\nend", "=prompt")
  if not make then return nil, problem end
  local chunk = setfenv(make, _G)()
  for slot = 1, debug.getinfo(chunk, "u").nups do
    local place = places[getupvalue(chunk, slot)] --[[@as runtime.Place]]
    debug.upvaluejoin(chunk, slot, place.user, place.index)
  end
  return chunk
end

---@param problem string
---@return boolean
local function lacksEnd(problem)
  return find(problem, "near '<eof>'$") ~= nil and not find(problem, "unfinished string", 1, true)
end

--- Compiles text as expressions if it can, and else as statements.
---@param text string
---@return function? chunk
---@return string? problem
---@return boolean? isUnfinished Whether more lines could mend it.
function scope.compile(text)
  local expression, asExpression = loadstring("return " .. text, "=prompt")
  if expression then return bind("return " .. text) end
  local statement, asStatement = loadstring(text, "=prompt")
  if statement then return bind(text) end
  return nil, asStatement, lacksEnd(asExpression or "") or lacksEnd(asStatement or "")
end

return scope
