-- Finds a file's local variables, through the functions that use them.
local variables = {}

local getinfo, getupvalue, getlocal, getmetatable = debug.getinfo, debug.getupvalue, debug.getlocal, debug.getmetatable
local type, next, globals, registry = type, next, _G, debug.getregistry()
local love, select, byte, find, format = love, select, string.byte, string.find, string.format
local gsub, lower, match, sub = string.gsub, string.lower, string.match, string.sub
local filesystem = require("love.filesystem")
local read, root = filesystem.read, gsub(filesystem.getSource(), "\\", "/") .. "/"

local KEYWORDS = {}
for word in string.gmatch("and break do else elseif end false for function goto if in local nil not or repeat return "
  .. "then true until while", "%a+") do
  KEYWORDS[word] = true
end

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

--- Whether Lua allows a variable to have this word for a name.
---@param word string
---@return boolean
function variables.isName(word)
  return not KEYWORDS[word] and not find(word, "^%d")
end

---@param character string
---@return string
local function escape(character)
  return format("_%02x", byte(character))
end

--- The names that Fennel gives a variable in Lua: `game_over_3f` for a local `game-over?`.
---@param name string
---@return string asLocal
---@return string asGlobal
function variables.mangle(name)
  local asLocal = gsub(gsub(variables.isName(name) and name or "_" .. name, "%-", "_"), "[^%w_]", escape)
  return asLocal, asLocal == name and name or "__fnl_global__" .. gsub(name, "%W", escape)
end

--- The path in the game that a chunk's name gives. Each loader spells it in its own way.
---@param source string
---@return string
function variables.pathOf(source)
  if find(source, "\n", 1, true) then return "" end
  local path = gsub(gsub(gsub(source, "^[@=]", ""), "\\", "/"), "/%./", "/")
  if sub(path, 1, #root) == root then path = sub(path, #root + 1) end
  return (gsub(path, "^%.?/+", ""))
end

--- A test of whether a chunk's name stands for the game's `file`.
---@param file string
---@return fun(source: string): boolean
function variables.matcher(file)
  local paths, answers = { [file] = true }, {}
  local stem, extension = match(file, "^(.*)%.(%w+)$")
  if stem and extension and lower(extension) ~= "lua" then
    paths[stem], paths[gsub(stem, "/", ".")] = true, true
    -- It may have been compiled ahead, but a main.lua beside a main.fnl only starts that.
    paths[stem .. ".lua"] = stem ~= "main"
    -- Fennel names a chunk after its text, unless it is told the file.
    answers[read(file) or file] = true
  end
  return function(source)
    if answers[source] == nil then answers[source] = paths[variables.pathOf(source)] == true end
    return answers[source]
  end
end

--- A function of `file` that uses its local `name`, and which of its upvalues that is.
---@param name string
---@param file string
---@return function? user
---@return integer? index
function variables.find(name, file)
  local key = file .. " " .. name
  if not found[key] then
    local isOfFile, mangled = variables.matcher(file), find(lower(file), "%.fnl$") and variables.mangle(name)
    found[key] = search(function(candidate)
      local info = getinfo(candidate, "Su")
      for index = 1, isOfFile(info.source) and info.nups or 0 do
        local used = getupvalue(candidate, index)
        if used == name or used == mangled then return index end
      end
    end)
  end
  if found[key] then return found[key].user, found[key].index end
end

return variables
