-- Refuses a misspelt option, and suggests the right one.
local check = require("kit.internal.check")

local options = {}

--- What becomes of a name that is no option. "strict" refuses it. "open" takes it for the game's own field unless it is
--- nearly an option. "free" does so too, but only long options count, since short ones are near many real words.
--- In a subclass or a "free" class, a value of another type than the option's default is the game's own as well.
---@alias kit.internal.Strictness "strict"|"open"|"free"

local LONG_NAME = 7
local HOOKS = {
  init = true, update = true, shutdown = true, leave = true, measure = true, press = true, click = true, drag = true,
  command = true, draw = true, drawBackground = true, drawItem = true,
}

local function plain(name)
  return (name:lower():gsub("[_%- ]", ""))
end

--- How many letters must be added, dropped, changed or swapped.
local function distance(a, b)
  local before, above = {}, {}
  for column = 0, #b do above[column] = column end
  for row = 1, #a do
    local costs = { [0] = row }
    for column = 1, #b do
      local letter, other = a:byte(row), b:byte(column)
      local change = letter == other and 0 or 1
      costs[column] = math.min(above[column] + 1, costs[column - 1] + 1, above[column - 1] + change)
      if row > 1 and column > 1 and letter == b:byte(column - 1) and other == a:byte(row - 1) then
        costs[column] = math.min(costs[column], before[column - 2] + 1)
      end
    end
    before, above = above, costs
  end
  return above[#b]
end

--- The one of `names` that `name` is most likely a slip for, if any.
---@param name string
---@param names table<string, any>
---@return string?
function options.nearest(name, names)
  local typed, best, least = plain(name), nil, math.huge
  for candidate in pairs(names) do
    local meant = plain(candidate)
    local allowed = #meant >= 7 and 2 or #meant >= 3 and 1 or 0
    -- A slip seldom changes the first letter, and other words do: `player` is not `layer`.
    local isAlike = typed:sub(1, 1) == meant:sub(1, 1) or typed:sub(1, 2) == meant:sub(1, 2):reverse()
    local cost = isAlike and math.abs(#typed - #meant) <= allowed and distance(typed, meant) or math.huge
    if cost <= allowed and (cost < least or cost == least and candidate < best) then best, least = candidate, cost end
  end
  return best
end

local function setOf(names, inherited)
  local set = {}
  for name, role in pairs(inherited or {}) do set[name] = role end
  for minus, name in names:gmatch("(%-?)(%S+)") do
    set[name] = minus == "" and ((HOOKS[name] or name:find("^on%u")) and "hook" or "option") or nil
  end
  return set
end

--- Short forms that would otherwise pass for a game's own fields, and leave a shape with no size.
local SHORT = { w = "width", h = "height", r = "radius" }

---@param strictness kit.internal.Strictness
---@param defaults table|false|nil The class, if the type of a value is to count.
---@return boolean isHarmless Whether the name is near no option at all.
local function judge(name, given, names, strictness, owner, defaults)
  local meant = type(name) == "string" and (names[SHORT[name]] and SHORT[name] or options.nearest(name, names))
  if strictness == "free" and meant and (#meant < LONG_NAME or distance(plain(name), plain(meant)) > 1) then
    return true
  end
  -- Beside the option itself, it is no slip for it.
  if strictness ~= "strict" and meant and given[meant] ~= nil then return false end
  if meant and defaults and defaults[meant] ~= nil and type(defaults[meant]) ~= type(given[name]) then return false end
  if meant then check.fail("Unknown option '%s'%s. Did you mean '%s'?", name, owner, meant) end
  if strictness ~= "strict" or type(name) == "number" and names["[]"] then return true end
  local known = {}
  for other in pairs(names) do known[#known + 1] = other ~= "[]" and other or nil end
  table.sort(known)
  return check.fail("Unknown option %s%s, expected one of: %s", check.show(name), owner, table.concat(known, ", "))
end

--- Lists the options and hooks that a class adds to its parent's. The name `[]` allows a list part, and `-name`
--- takes one of the parent's away.
---@param class table
---@param names string With spaces between.
---@param strictness kit.internal.Strictness? By default "strict". A game's subclass of a strict class is "open".
function options.declare(class, names, strictness)
  class._options = { class = class, names = setOf(names, class._options and class._options.names), passed = {} }
  class._options.strictness = strictness or "strict"
end

local function checkHook(name, hook)
  local isCallable = type(hook) == "function" or type(hook) == "table" and (getmetatable(hook) or {}).__call
  check.that(isCallable or not hook, name, "a function", hook)
end

--- Checks the fields for a new object of a class, or the defaults for a new subclass.
---@param class table
---@param fields table
---@param isSubclass boolean?
function options.checkFields(class, fields, isSubclass)
  local rules = class._options
  if not rules then return end
  local names, strictness, passed = rules.names, rules.strictness, rules.passed
  local isKits = class == rules.class and not isSubclass
  for name, value in pairs(fields) do
    if names[name] == "hook" then
      checkHook(name, value)
    elseif not names[name] then
      if isKits and strictness == "strict" then
        judge(name, fields, names, "strict", "")
      elseif not passed[name] and type(name) == "string" and class[name] == nil and name:sub(1, 1) ~= "_" then
        local isFree = strictness == "free"
        passed[name] = judge(name, fields, names, isFree and "free" or "open", "", (isFree or not isKits) and class)
      end
    end
  end
end

--- For each list of names: the names, and those of the game's that are near none of them.
local lists = {} ---@type table<string, { names: table<string, string>, passed: table<string, boolean> }>

--- Checks the names in a plain table.
---@param given table
---@param names string With spaces between.
---@param owner string What the table is, such as "a clip".
---@param strictness kit.internal.Strictness? By default "strict".
function options.check(given, names, owner, strictness)
  lists[names] = lists[names] or { names = setOf(names), passed = {} }
  local set, passed = lists[names].names, lists[names].passed
  for name in pairs(given) do
    if not set[name] and not (strictness and passed[name]) then
      local isHarmless = judge(name, given, set, strictness or "strict", " of " .. owner)
      if type(name) == "string" then passed[name] = isHarmless end
    end
  end
end

return options
