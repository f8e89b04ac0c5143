-- Finds where a file has used the values that a reload has changed.
local copies = {}

---@class runtime.Delta What a reload has changed, as other files can see it.
---@field globals table<string, boolean> Paths.
---@field fields table<table, table<any, boolean>> The keys of each table. `ALL` stands for every one.
---@field holders table<table, boolean> The tables that have changed data in them, at any depth.
---@field words table<string, boolean> One of these is in any file that uses a change. "" is in all.

local ALL = {}

--- The functions that make or set up something, by their usual names.
local CONSTRUCTORS = {}
for name in ("new init __init initialize constructor create load enter setup"):gmatch("%S+") do
  CONSTRUCTORS[name] = true
end

--- Runs none of the game's code.
local function field(owner, key)
  if type(owner) ~= "table" then return nil end
  return rawget(owner, key)
end

---@param script runtime.Script
---@param root string A setup's local, "return" or a global.
local function valueOf(script, root)
  if root == "return" then return script.returned end
  if script.cells[root] then return (select(2, debug.getupvalue(script.cells[root], 1))) end
  return field(script.chunk and getfenv(script.chunk), root)
end

---@param script runtime.Script
---@param dirty table<string, boolean> The paths that its setup has set.
---@param foreign table<string, boolean> Those among them that another file has set.
---@return runtime.Delta
function copies.deltaOf(script, dirty, foreign)
  local delta = { globals = {}, fields = {}, holders = {}, words = {} }
  local function add(owner, key)
    delta.fields[owner] = delta.fields[owner] or {}
    delta.fields[owner][key], delta.words[type(key) == "string" and key or ""] = true, true
  end
  for path in pairs(dirty) do
    local root = path:match("^[^.]*") --[[@as string]]
    local value, owners, key = valueOf(script, root), {}, nil
    for name in path:gmatch("%.([^.]*)") do
      key, owners[#owners + 1] = tonumber(name) or name, type(value) == "table" and value or {}
      value = field(value, key)
    end
    if not foreign[path] then
      if key then add(owners[#owners], key) end
      if path == "return" and type(value) == "table" then
        add(value, ALL)
      elseif path == "return" and script.module and type(value) ~= "function" then
        add(package.loaded, script.module)
      end
      if not (root == "return" or root:find("#")) then
        delta.globals[path], delta.words[path:match("[^.]*$")] = true, true
      end
      for _, owner in ipairs(type(value) ~= "function" and owners or {}) do delta.holders[owner] = true end
    end
  end
  -- A table may be passed on under any name.
  if next(delta.holders) and script.module then delta.words[script.module:match("[^./]*$")] = true end
  return delta
end

--- Follows the variable or the `require` at a token through its fields.
---@param script runtime.Script
---@param outline runtime.Outline
---@param delta runtime.Delta
---@return boolean isChanged Whether one of those has changed.
---@return any value
---@return integer after The token that follows.
local function follow(script, outline, at, delta)
  local words, variable = outline.words, outline.references[at]
  if variable == nil or variable and not variable.key then return false, nil, at + 1 end
  local value, after, isChanged = valueOf(script, outline:word(at)), at + 1, false
  local function enter(owner, key)
    local changed = type(owner) == "table" and delta.fields[owner] or {}
    value = field(owner, key)
    isChanged = isChanged or changed[key] or changed[ALL] and type(value) ~= "function" and value ~= nil or false
  end
  local hasParentheses = words[after] == "("
  local module = words[at] == "require" and (words[hasParentheses and after + 1 or after] or ""):match("^[\"'](.*).$")
  if module then
    enter(package.loaded, module)
    after = after + (hasParentheses and 3 or 1)
  end
  while words[after] == "." or words[after] == "[" and words[after + 2] == "]" do
    local word, isName = words[after + 1], words[after] == "."
    enter(value, isName and word or tonumber(word) or word:match("^[\"'](.*).$") or ALL)
    after = after + (isName and 2 or 3)
  end
  return isChanged, value, after
end

--- The tokens of the setup that read a changed field.
---@param script runtime.Script
---@param outline runtime.Outline
---@param delta runtime.Delta
---@return table<integer, boolean>
function copies.inSetup(script, outline, delta)
  local marks = {}
  for _, statement in ipairs(outline.statements) do
    for at in outline:outer(statement.value or statement.first, statement.last) do
      marks[at] = follow(script, outline, at, delta) or nil
    end
  end
  return marks
end

--- The name of a function that has probably run already, and will not soon run again.
---@param literal runtime.Literal
---@param scripts table<string, runtime.Script>
---@return string?
function copies.earlyName(literal, scripts)
  local name = literal.label:match("([%a_][%w_]*)$")
  if not name or literal.isLoad then return nil end
  if CONSTRUCTORS[name] then return name end
  for _, script in pairs(scripts) do
    if script.calls[name] then return name end
  end
  return nil
end

---@param outline runtime.Outline
---@param literal runtime.Literal
---@param name string
---@return string
function copies.earlyNote(script, outline, literal, name)
  return ("%s:%d: the change applies to the next call of '%s', and not to what that has made so far")
    :format(script.name, outline.lines[literal.first], name)
end

--- Adds a note for each place that may hold a copy which no reload can renew.
---@param script runtime.Script
---@param outline runtime.Outline
---@param delta runtime.Delta
---@param dirty table<string, boolean> The changed paths, as this file spells them.
---@param notes table<string, boolean>
function copies.explain(script, outline, delta, dirty, notes)
  local words = outline.words
  for _, statement in ipairs(next(delta.holders) and outline.statements or {}) do
    for at in outline:outer(statement.first, statement.last) do
      local isChanged, value, after = follow(script, outline, at, delta)
      local isArgument = (words[at - 1] == "(" or words[at - 1] == ",") and (words[after] == ")" or words[after] == ",")
      local isClass = field(value, "__index") ~= nil
      if isArgument and not isChanged and not isClass and type(value) == "table" and delta.holders[value] then
        notes[("%s:%d: this line has not run again, so what it has made from '%s' is as it was")
          :format(script.name, outline.lines[at], table.concat(words, "", at, after - 1))] = true
      end
    end
  end
  for _, literal in ipairs(outline.literals) do
    local name = literal and copies.earlyName(literal, script.all)
    if literal and name then
      for at in outline:outer(literal.first + 1, literal.last) do
        local isChanged, value = follow(script, outline, at, delta)
        if type(value) ~= "function" and (isChanged or outline:mentions(at, at, dirty)) then
          notes[copies.earlyNote(script, outline, literal, name)] = true
        end
      end
    end
  end
end

return copies
