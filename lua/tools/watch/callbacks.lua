-- Adding, replacing and removing a callback such as love.draw, which a library may have wrapped since.
local Script = require("tools.watch.script")
local util = require("jit.util")

local callbacks = {}

---@alias runtime.Slot { value: function?, set: fun(value: function?), isWrapped: boolean? }

local function nothing() end

local function doesNothing(value)
  return value == nil or type(value) == "function" and (util.funcinfo(value).bytecodes or math.huge) <= 2
end

--- Where a wrapper keeps the callback that it has replaced. Its source tells, by a line such as
--- `local old = love.draw` or `registry[name] = love[name]`.
---@param wrapper any
---@param name string
---@param old runtime.Outline? The source of a wrapper that has been removed.
---@return runtime.Slot?
local function slotIn(wrapper, name, old)
  local site = Script.siteOf(wrapper)
  if not site then return nil end
  local source = not site.index and old and old.source or site.script.source
  local function isKeptIn(place)
    local start = "%f[%w_.]" .. place .. "%s*=%s*love"
    return source:find(start .. "%[") or source:find(start .. "%." .. name .. "%f[^%w_]")
  end
  for index = 1, debug.getinfo(wrapper, "u").nups do
    local variable, held = debug.getupvalue(wrapper, index)
    if type(held) == "table" and (isKeptIn(variable .. "%b[]") or isKeptIn(variable .. "%." .. name)) then
      return { value = rawget(held, name), set = function(value) rawset(held, name, value) end, isWrapped = true }
    elseif (held == nil or type(held) == "function") and isKeptIn(variable) then
      return { value = held, set = function(value) debug.setupvalue(wrapper, index, value) end, isWrapped = true }
    end
  end
  return nil
end

--- Goes from `love[name]` into its wrappers, until `isWanted` or there is none.
---@param isWanted fun(value: any): boolean?
---@return runtime.Slot
local function descend(name, isWanted)
  local slot, seen = { value = love[name], set = function(value) love[name] = value end }, {}
  while slot.value and not seen[slot.value] and not isWanted(slot.value) do
    seen[slot.value] = true
    slot = slotIn(slot.value, name) or slot
  end
  return slot
end

--- Whether the game, one of its libraries or the kit has made the function.
local function isOfGame(value)
  return type(value) == "function" and debug.getinfo(value, "S").source:find("^=") == nil
end

--- The callback that a statement sets.
---@param outline runtime.Outline
---@param statement runtime.Statement
---@return string?
function callbacks.setBy(outline, statement)
  local target = statement.targets and #statement.targets == 1 and statement.targets[1]
  return target and outline:path(target):match("^love%.([%w_]+)$") or nil
end

--- Of the setup as far as `statement`: the functions written in it, and the last statement that reads the callback.
---@param outline runtime.Outline
---@return table<integer, boolean> indexes
---@return runtime.Statement? reader
local function before(outline, statement, name)
  local indexes, reader, words = {}, nil, outline.words
  for _, earlier in ipairs(outline.statements) do
    for at in outline:outer(earlier.value or earlier.first, earlier.last) do
      if outline.literalAt[at] then indexes[outline.literalAt[at].index] = true end
      if earlier.value and words[at] == "love" and words[at + 2] == name then reader = earlier end
    end
    if earlier == statement then break end
  end
  return indexes, reader
end

--- Runs a statement that sets a callback, and leaves in place the wrappers that came after it.
---@param setup runtime.Setup
---@param statement runtime.Statement
---@param name string
---@param run fun()
function callbacks.set(setup, statement, name, run)
  local indexes, reader = before(setup.new, statement, name)
  local isNew = not setup.partners[statement]
  if reader == statement and not isNew then return setup:giveUp("its wrapper around love." .. name .. " is edited") end
  if reader then return run() end
  local function isReplaced(value)
    local site = Script.siteOf(value)
    return site ~= nil and site.script == setup.script and (not site.index or indexes[site.index])
  end
  local outermost, slot = love[name], descend(name, isReplaced)
  if isNew and isOfGame(slot.value) and not doesNothing(slot.value) and not isReplaced(slot.value) then
    return setup:giveUp("it adds love." .. name .. ", which other code has set too")
  end
  run()
  local callback = love[name]
  love[name] = outermost
  slot.set(callback or slot.isWrapped and nothing or nil)
end

--- Takes out a callback whose statement is gone. What it has wrapped takes its place.
---@param setup runtime.Setup
---@param name string
function callbacks.remove(setup, name)
  local function isRemoved(value)
    local site = Script.siteOf(value)
    return site ~= nil and site.script == setup.script and not site.index
  end
  local slot = descend(name, isRemoved)
  if isRemoved(slot.value) then
    local inner = slotIn(slot.value, name, setup.old)
    slot.set(inner and inner.value or slot.isWrapped and nothing or nil)
  elseif isOfGame(love[name]) then
    setup:giveUp("it removes love." .. name .. ", which other code has set too")
  end
end

return callbacks
