-- The second half of a reload: runs the parts of the file's setup that were edited, and those that
-- use what they set. Everything else is left alone, which is what keeps the game's state.
local Outline = require("tools.watch.outline")
local Script = require("tools.watch.script")
local callbacks = require("tools.watch.callbacks")
local classes = require("tools.watch.classes")
local heap = require("tools.watch.heap")
local kit = require("tools.watch.kit_objects")

---@class runtime.Setup
---@field script runtime.Script
---@field old runtime.Outline
---@field new runtime.Outline
---@field classes table[]
---@field partners table<runtime.Statement, runtime.Statement> Old to new, and new to old.
---@field dirty table<string, boolean> The paths that have been set anew.
---@field emptied table<string, boolean> The lists that are being filled again.
---@field outcome runtime.Outcome
---@field problem string?
local Setup = {}
Setup.__index = Setup

local function run(self, compiled)
  return compiled(unpack(self.script.arguments, 1, self.script.arguments.n))
end

--- The values of a list of expressions. In a table, no call is a tail call, which would lose its line.
---@param outline runtime.Outline
---@return table
function Setup:values(outline, first, last)
  return run(self, (self.script:compile(outline, "return { %s }", first, last)))
end

---@param outline runtime.Outline
function Setup:evaluate(outline, first, last)
  return self:values(outline, first, last)[1]
end

--- Runs `action`. If it fails, the code at token `at` counts as edited in the next reload too.
function Setup:attempt(at, action, ...)
  local ok, problem = pcall(action, self, ...)
  if ok then return end
  self.script.failures[at] = true
  self.problem = self.problem or tostring(problem)
end

---@param obstacle string Why the game must restart.
function Setup:giveUp(obstacle)
  self.outcome.obstacle = self.outcome.obstacle or obstacle
end

---@param before runtime.Range
---@param after runtime.Range
function Setup:isUnchanged(before, after)
  return self.old:shape(before.first, before.last) == self.new:shape(after.first, after.last)
    and not self.new:mentions(after.first, after.last, self.dirty)
end

local function valueOf(item)
  return { first = item.value, last = item.last }
end

--- The present value of what a statement sets first.
---@param statement runtime.Statement
function Setup:current(statement)
  if statement.returns then return self.script.returned end
  local key = statement.variables and statement.variables[1].key
  if key then return select(2, debug.getupvalue(self.script:cell(key), 1)) end
  return self:evaluate(self.new, statement.targets[1].first, statement.targets[1].last)
end

--- A constructor's list entries, and its other fields by their keys.
---@param outline runtime.Outline
function Setup:fieldsOf(outline, constructor)
  local list, keyed = {}, {}
  for _, field in ipairs(constructor.fields) do
    if field.value == field.first then
      list[#list + 1] = field
    elseif outline.words[field.first] == "[" then
      keyed[self:evaluate(outline, field.first + 1, field.value - 3)] = field
    else
      keyed[outline.words[field.first]] = field
    end
  end
  return list, keyed
end

function Setup:patchField(live, key, before, after, path)
  path = path .. "." .. tostring(key)
  if before and self:isUnchanged(valueOf(before), valueOf(after)) then return end
  if before and self:patchTable(live[key], valueOf(before), valueOf(after), path) then return end
  local previous = rawget(live, key)
  live[key], self.dirty[path] = self:evaluate(self.new, after.value, after.last), true
  if type(live[key]) == "function" then classes.spread(self.classes, live, key, previous, {}) end
end

function Setup:refill(live, constructor, path)
  local values = self:evaluate(self.new, constructor.first, constructor.last)
  for index = math.max(#live, #values), 1, -1 do live[index] = values[index] end
  self.dirty[path] = true
end

---@param outline runtime.Outline
---@param range runtime.Range
local function firstConstructor(outline, range)
  for at in outline:outer(range.first, range.last) do
    if outline.literalAt[at] and outline.literalAt[at].isInline then return nil end
    if outline.constructors[at] then return outline.constructors[at] end
  end
end

--- Changes only the edited fields of a table that came from `{ ... }`, or from a call that kept the
--- fields it was given, such as `Class { ... }`.
---@param before runtime.Range
---@param after runtime.Range
---@return boolean done False if the edit is not of that kind.
function Setup:patchTable(live, before, after, path)
  local old, new = firstConstructor(self.old, before), firstConstructor(self.new, after)
  local isPossible = type(live) == "table" and old and new
    and self:isUnchanged({ first = before.first, last = old.first }, { first = after.first, last = new.first })
    and self:isUnchanged({ first = old.last, last = before.last }, { first = new.last, last = after.last })
  if not isPossible then return false end
  local oldList, oldKeyed = self:fieldsOf(self.old, old)
  local newList, newKeyed = self:fieldsOf(self.new, new)
  if old.first ~= before.first or old.last ~= before.last then
    if #oldList > 0 and live[#oldList] == nil or #old.fields == 0 and #newList > 0 then return false end
    for key in pairs(oldKeyed) do
      if live[key] == nil then return false end
    end
  end
  for key in pairs(oldKeyed) do
    if not newKeyed[key] then
      if type(live[key]) == "function" then classes.withdraw(self.classes, live, key) else live[key] = nil end
      self.dirty[path .. "." .. tostring(key)] = true
    end
  end
  kit.noteOptions(live, newKeyed)
  for key, field in pairs(newKeyed) do
    self:attempt(field.value, self.patchField, live, key, oldKeyed[key], field, path)
  end
  if #oldList == #newList then
    for index, field in ipairs(newList) do
      self:attempt(field.value, self.patchField, live, index, oldList[index], field, path)
    end
  else
    self:attempt(new.first, self.refill, live, new, path)
  end
  return true
end

--- The table and the key of a statement that sets a field or a global, to what may be a function.
---@param outline runtime.Outline
---@param statement runtime.Statement
---@return runtime.Range? owner Empty for a global.
---@return string name
local function methodOf(outline, statement)
  local target, words = statement.targets and statement.targets[1], outline.words
  local isVariable = statement.value == statement.last and outline.references[statement.last]
  if not (target and (statement.literal or isVariable or words[statement.value] == "function")) then return nil, "" end
  local isNamed = words[target.last] ~= "]" and not outline.references[target.last]
  return isNamed and { first = target.first, last = target.last - 2 } or nil, words[target.last]
end

---@param outline runtime.Outline
---@param range runtime.Range
function Setup:owner(outline, range)
  if range.last < range.first then return getfenv(assert(self.script.chunk)) end
  return self:evaluate(outline, range.first, range.last)
end

--- The names of the functions that the file defines in the table at `range`.
function Setup:methodsOf(range)
  local names, path = {}, self.new:path(range)
  for _, statement in ipairs(self.new.statements) do
    local owner, name = methodOf(self.new, statement)
    if owner and self.partners[statement] and self.new:path(owner) == path then names[#names + 1] = name end
  end
  return names
end

---@param statement runtime.Statement
function Setup:execute(statement)
  local script, new, range, name = self.script, self.new, methodOf(self.new, statement)
  local callback = callbacks.setBy(new, statement)
  local function runWhole()
    run(self, (script:compile(new, statement.isCall and "local _ = %s" or "%s", statement.first, statement.last)))
  end
  if callback then
    callbacks.set(self, statement, callback, runWhole)
  elseif statement.variables then
    local values = statement.literal and { (script:compileFunction(new, statement.literal))() }
      or statement.value and self:values(new, statement.value, statement.last) or {}
    for index, variable in ipairs(statement.variables) do
      debug.setupvalue(script:cell(assert(variable.key)), 1, values[index])
    end
  elseif statement.returns then
    script.returned = self:evaluate(new, statement.value, statement.last)
    if script.module then package.loaded[script.module] = script.returned == nil or script.returned end
  else
    local owner = range and range.last >= range.first and self:owner(new, range)
    local previous = type(owner) == "table" and rawget(owner, name) or nil
    runWhole()
    if type(owner) == "table" and type(owner[name]) == "function" then
      classes.spread(self.classes, owner, name, previous, self:methodsOf(range))
    end
  end
end

--- Whether the statement makes a class that its objects should follow, or the file's module.
---@param statement runtime.Statement
function Setup:isSuccessor(statement, previous, value)
  if type(previous) ~= "table" or type(value) ~= "table" or rawequal(previous, value) then return false end
  local words = self.new.words
  if words[statement.value] == "require" then return false end
  local isMade = words[statement.last] == ")" or words[statement.last] == "}"
  return statement.returns or statement.yields or isMade and rawequal(rawget(previous, "__index"), previous)
end

--- Empties a list that the setup starts as `{}`, so that the statements that fill it can run again.
---@return boolean emptied
function Setup:empty(path)
  for _, statement in ipairs(self.emptied[path] and {} or self.new.statements) do
    local isEmptyTable = statement.value and self.new:shape(statement.value, statement.last) == "{ }"
    if isEmptyTable and self.partners[statement] and self.new:targets(statement)[1] == path then
      local list = self:current(statement)
      for index = type(list) == "table" and #list or 0, 1, -1 do list[index] = nil end
      self.emptied[path] = true
      return true
    end
  end
  return false
end

---@param statement runtime.Statement
function Setup:update(statement)
  local new, before, targets = self.new, self.partners[statement], self.new:targets(statement)
  local appends, isRefilling = new:appends(statement), false
  for path in pairs(appends) do isRefilling = isRefilling or self.emptied[path] end
  if before and not isRefilling and self:isUnchanged(before, statement) then return end

  for path in pairs(before and appends or {}) do
    for _, earlier in ipairs(self:empty(path) and new.statements or {}) do
      if earlier == statement then break end
      if new:appends(earlier)[path] then self:execute(earlier) end
    end
  end
  local isSingle = before and before.value and statement.value and #targets == 1 and not next(appends)
    and not (self.old.failures or {})[before.first]
    and not new:mentions(statement.first, statement.value - 1, self.dirty)
  local previous = isSingle and self:current(statement)
  if isSingle and self:patchTable(previous, valueOf(before), valueOf(statement), targets[1]) then return end

  self:execute(statement)
  for _, path in ipairs(targets[1] and targets or new:innerTargets(statement)) do self.dirty[path] = true end
  local value = isSingle and self:current(statement)
  if self:isSuccessor(statement, previous, value) then
    self.classes = heap.replace(function(other) return rawequal(other, previous) and value end)
  elseif statement.yields and not rawequal(previous, value) then
    self:giveUp(("the function at line %d has already given its result"):format(new.lines[statement.first]))
  end
end

--- Undoes a statement that is gone, if it defined a function or filled a list.
---@param statement runtime.Statement
---@return boolean isUndone
function Setup:remove(statement)
  local isUndone, callback = statement.variables or statement.returns, callbacks.setBy(self.old, statement)
  if callback then
    callbacks.remove(self, callback)
    return true
  end
  for path in pairs(self.old:appends(statement)) do isUndone = self:empty(path) or self.emptied[path] or isUndone end
  local range, name = methodOf(self.old, statement)
  local owner = range and self:owner(self.old, range)
  local site = type(owner) == "table" and Script.siteOf(owner[name])
  -- Another file may have taken the function over.
  if site and site.script == self.script and not site.index then classes.withdraw(self.classes, owner, name) end
  return (isUndone or site) and true or false
end

--- A call that is edited looks like one that is removed and one that is added.
function Setup:removeAll()
  local added = 0
  for _, statement in ipairs(self.new.statements) do
    if not (self.partners[statement] or self.new:targets(statement)[1]) then added = added + 1 end
  end
  for _, statement in ipairs(self.old.statements) do
    if not self.partners[statement] and (self.script.hasLoaded or not statement.inLoad) then
      -- What cannot be found any more needs no undoing.
      local isFound, isUndone = pcall(self.remove, self, statement)
      local hasFailed = (self.old.failures or {})[statement.first]
      if not statement.targets and not isUndone then added = added - 1 end
      if isFound and not isUndone and not hasFailed and (statement.targets or added < 0) then
        self.outcome.notes[self.script.name .. ": what a removed line has done is not undone"] = true
      end
    end
  end
end

--- Pairs each statement with what it has become.
---@param old runtime.Outline
---@param new runtime.Outline
---@return table<runtime.Statement, runtime.Statement>
local function pairStatements(old, new)
  local partners = {}
  Outline.pair(old.statements, new.statements, partners, function(statement, isOld)
    return (isOld and old or new):shape(statement.first, statement.last)
  end)
  -- `local x = {}` may have become `local x` and `x = {}`, of which the second is its partner.
  for _, needsValue in ipairs({ true, false }) do
    Outline.pair(old.statements, new.statements, partners, function(statement, isOld)
      local targets = (isOld and old or new):targets(statement)
      return (statement.value or statement.literal or not needsValue) and targets[1] and table.concat(targets, ",")
        or nil
    end)
  end
  return partners
end

---@param statement runtime.Statement
---@param foreign table<string, boolean>
function Setup:isDue(statement, foreign)
  if statement.inLoad and not self.script.hasLoaded then return false end
  -- A function that is new runs as a whole.
  if statement.host and not self.partners[statement.host] then return false end
  local isBare = statement.variables and not (statement.value or statement.literal)
  if isBare and not self.partners[statement] then return false end
  -- Setting such a global here once more would undo the edit.
  return not foreign[self.new:targets(statement)[1] or ""]
end

---@param script runtime.Script It has advanced to `new`.
---@param old runtime.Outline
---@param new runtime.Outline
---@param allClasses table[]
---@param foreign table<string, boolean> The globals that a reload of another file has just set.
---@param outcome runtime.Outcome
---@return string? problem The first error.
---@return table<string, boolean> dirty The paths that have been set, with those of `foreign`.
return function(script, old, new, allClasses, foreign, outcome)
  if not script.chunk then return nil, {} end
  local setup = setmetatable({
    script = script, old = old, new = new, classes = allClasses, partners = pairStatements(old, new), dirty = {},
    emptied = {}, outcome = outcome,
  }, Setup)
  for path in pairs(foreign) do setup.dirty[path] = true end
  script.hasLoaded = script.hasLoaded or new.hasLoad and not old.hasLoad
  setup:removeAll()
  for _, statement in ipairs(new.statements) do
    if setup:isDue(statement, foreign) then setup:attempt(statement.first, setup.update, statement) end
  end
  jit.flush()
  return setup.problem, setup.dirty
end
