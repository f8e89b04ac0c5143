-- Notes the Lua files that the game loads, and reloads them.
local Outline = require("tools.watch.outline")
local Script = require("tools.watch.script")
local native = require("tools.native")
local renewFunctions = require("tools.watch.functions")
local updateSetup = require("tools.watch.setup")

local filesystem, loaded, loaders = love.filesystem, package.loaded, package.loaders
local read = filesystem.read

local code = { scripts = Script.all }

---@class runtime.Outcome
---@field changed boolean?
---@field problem string?
---@field others table<string, string> The problems that it has caused in other files.
---@field needsRestart boolean?
---@field replaced table<function?, function> What each closure has become.
---@field edited table<function?, boolean> The closures whose own code has changed.
---@field stale table<function?, string> Those that keep their old code, and why.

--- A chunk of one of the game's files, with probes.
---@param module string?
local function watched(module, chunk, ...)
  if type(chunk) ~= "function" then return chunk, ... end
  local name = debug.getinfo(chunk, "S").source:sub(2)
  local text = read(name)
  if not text then return chunk end
  local script = Script.of(name, text)
  script.module = module or script.module
  return script:load() or chunk
end

--- What `package.loaded` holds for a module that is loading, and goes on holding if that fails.
local function findUnfinishedMark()
  local name, mark = "runtime.unfinished", nil
  package.preload[name] = function() mark = loaded[name] end
  _G.require(name)
  package.preload[name], loaded[name] = nil, nil
  return mark
end

local UNFINISHED = findUnfinishedMark()

do
  local search, load = loaders[2], filesystem.load
  loaders[2] = function(module)
    local ok, found = pcall(search, module)
    if not ok then error(found, 0) end
    return watched(module, found)
  end
  rawset(filesystem, "load", function(name) return watched(nil, load(name)) end)
end

--- Lets `require` try again the modules that an error has cut short.
function code.forgetUnfinished()
  for _, script in pairs(Script.all) do
    if script.module and loaded[script.module] == UNFINISHED then loaded[script.module], script.chunk = nil, nil end
  end
end

--- Whether the file may use one of `globals`. This is quicker than its outline.
---@param script runtime.Script
local function mayUse(script, globals)
  for path in pairs(globals) do
    if script.source:find(path:match("[^.]*$"), 1, true) then return true end
  end
  return false
end

--- Runs the statements in other files' setups that use the globals which a reload has set.
---@param visited table<runtime.Script, boolean>
---@param outcome runtime.Outcome
local function propagate(globals, classes, visited, outcome)
  local users = {}
  for name, script in pairs(next(globals) and Script.all or {}) do
    if script.code and not visited[script] and mayUse(script, globals) then users[#users + 1] = name end
  end
  -- love.load comes after what main.lua requires.
  table.sort(users, function(a, b) return a ~= "main.lua" and (b == "main.lua" or a < b) end)
  for _, name in ipairs(users) do
    local script = Script.all[name]
    local outline = Outline.of(script.source, name)
    local problem, more = updateSetup(script, outline, outline, classes, globals)
    visited[script], outcome.others[name] = true, problem
    for path in pairs(more) do globals[path] = true end
    if next(more) then return propagate(globals, classes, visited, outcome) end
  end
end

---@param script runtime.Script
---@return runtime.Outcome
function code.reload(script)
  local outcome, text = { replaced = {}, edited = {}, stale = {}, others = {} }, read(script.name)
  -- Saving may begin by removing or emptying the file.
  if not text or text == "" then return outcome end
  local source = Script.normalize(text)
  if source == script.source and not next(script.failures) then return outcome end
  outcome.problem = native.findSyntaxError(script.name, text)
  if outcome.problem then return outcome end
  local parsed, new = pcall(Outline.of, source, script.name)
  outcome.changed, outcome.needsRestart = true, not (parsed and script.code)
  if outcome.needsRestart then return outcome end
  ---@cast new -string

  local old = Outline.of(script.source, script.name)
  old:matchFunctions(new)
  old.failures = script.failures
  script:advance(old, new)
  local classes = renewFunctions(script, old, new, outcome)
  local failure, globals = updateSetup(script, old, new, classes, {})
  outcome.problem = failure
  propagate(globals, classes, { [script] = true }, outcome)
  return outcome
end

return code
