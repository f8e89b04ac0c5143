-- Reloads a script in place.
local Outline = require("tools.watch.outline")
local Script = require("tools.watch.script")
local copies = require("tools.watch.copies")
local files = require("tools.watch.files")
local heap = require("tools.watch.heap")
local native = require("tools.native")
local renewFunctions = require("tools.watch.functions")
local updateSetup = require("tools.watch.setup")

local code = {}

---@class runtime.Outcome
---@field changed boolean?
---@field problem string?
---@field others table<string, string> The problems that it has caused in other files.
---@field obstacle string? Why only a restart can make the game use the file.
---@field notes table<string, boolean> Where the change has had less effect than a restart would have.
---@field replaced table<function?, function> What each closure has become.
---@field edited table<function?, boolean> The closures whose own code has changed.
---@field stale table<function?, string> Those that keep their old code, and why.

--- How often one reload may come back to a file. Two files may use each other's values.
local MOST_VISITS = 4

--- The files that may use one of the changes. This is quicker than their outlines.
---@param delta runtime.Delta
---@return string[]
local function possibleUsers(delta)
  local users = {}
  for name, script in pairs(Script.all) do
    for word in pairs(script.code and script.chunk and delta.words or {}) do
      if script.source:find(word, 1, true) then
        users[#users + 1] = name
        break
      end
    end
  end
  -- love.load comes after what main.lua requires.
  table.sort(users, function(a, b) return a ~= "main.lua" and (b == "main.lua" or a < b) end)
  return users
end

--- Runs the statements in other files' setups that use what a reload has set.
---@param edited runtime.Script
---@param first runtime.Delta
---@param outcome runtime.Outcome
local function propagate(edited, first, classes, outcome)
  local queue, visits = { { delta = first, origin = edited } }, {}
  for _, step in ipairs(queue) do
    for _, name in ipairs(possibleUsers(step.delta)) do
      local script, delta = Script.all[name], step.delta
      if script ~= edited and script ~= step.origin and (visits[script] or 0) < MOST_VISITS then
        local outline = Outline.of(script.source, name)
        outline.marks = copies.inSetup(script, outline, delta)
        local problem, dirty = updateSetup(script, outline, outline, classes, delta.globals, outcome)
        outline.marks, outcome.others[name] = {}, problem or outcome.others[name]
        copies.explain(script, outline, delta, dirty, outcome.notes)
        local more = copies.deltaOf(script, dirty, delta.globals)
        if next(more.words) then
          queue[#queue + 1], visits[script] = { delta = more, origin = script }, (visits[script] or 0) + 1
        end
      end
    end
  end
end

--- The file's Lua.
---@param script runtime.Script
---@param outcome runtime.Outcome
---@return string?
local function luaOf(script, outcome)
  local text = files.read(script.file)
  if not (text and script.translate) then return text end
  text, outcome.problem = script.translate(text)
  if not (text or outcome.problem) then outcome.obstacle = "the game's loader does not compile it again" end
  return text
end

--- Why a change to the setup of a file that is no module would not reach the game.
---@param script runtime.Script
---@return string?
local function findObstacle(script)
  if script.module or script.returned == nil or type(script.returned) == "function" then return nil end
  if script.isData then return "the game has taken values from it" end
  local isHeld = false
  heap.replace(function(value) isHeld = isHeld or rawequal(value, script.returned) end, Script)
  return not isHeld and "the game has taken values from it" or nil
end

---@param script runtime.Script
---@return runtime.Outcome
function code.reload(script)
  local outcome = { replaced = {}, edited = {}, stale = {}, others = {}, notes = {} }
  local text = luaOf(script, outcome)
  if not text then return outcome end
  local source = Script.normalize(text)
  outcome.changed = true
  if source == script.source and not next(script.failures) then return outcome end
  outcome.problem = native.findSyntaxError(script.name, text)
  if outcome.problem then return outcome end
  local parsed, new = pcall(Outline.of, source, script.name)
  if not (parsed and script.code) or text:find("^\27") then
    outcome.obstacle = "it is bytecode, or has syntax that LÖVE's Lua lacks"
    return outcome
  end
  ---@cast new -string

  local old, obstacle = Outline.of(script.source, script.name), findObstacle(script)
  old:matchFunctions(new)
  old.failures = script.failures
  script:advance(old, new)
  local classes = renewFunctions(script, old, new, outcome)
  local failure, dirty = updateSetup(script, old, new, classes, {}, outcome)
  outcome.problem, outcome.obstacle = failure, outcome.obstacle or next(dirty) and obstacle
  local delta = copies.deltaOf(script, dirty, {})
  if next(dirty) then copies.explain(script, new, delta, dirty, outcome.notes) end
  propagate(script, delta, classes, outcome)
  return outcome
end

return code
