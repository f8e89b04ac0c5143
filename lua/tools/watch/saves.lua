-- Decides what each saved file takes: a reload in place, a restart, or only a word.
local Script = require("tools.watch.script")
local assets = require("tools.watch.assets")
local code = require("tools.watch.code")
local files = require("tools.watch.files")
local kit = require("tools.watch.kit_objects")
local kitFiles = require("tools.watch.kit_files")

local saves = {}

---@class runtime.Save
---@field name string
---@field change runtime.Change? Nil for a file that the game has not loaded, and may have missed.

---@class runtime.Verdict
---@field reason string? Why the game must restart.
---@field isWritable boolean Whether that is for a file which the game may write.
---@field isAuthors boolean Whether any of the saves is not the game's own.

local getSaveDirectory, stdout, stderr = love.filesystem.getSaveDirectory, io.stdout, io.stderr
local source = love.filesystem.getSource()

--- The files whose last save could not be used, and why.
local problems = {} ---@type table<string, string>
local NONE = {}

function saves.say(...)
  stdout:flush()
  stderr:write(table.concat({ ... }), "\n")
end
local say = saves.say

local function warn(note)
  say("warning: ", note, ". Ctrl+F5 restarts the game", kit.runningStage() and ", and Shift+F5 the scene." or ".")
end

---@return string?
function saves.firstProblem()
  local first
  for name in pairs(problems) do first = first and first < name and first or name end
  return first and problems[first]
end

--- Editors and games write files of their own, which are no reason to try again.
---@param name string
---@param trouble string?
local function mayBeMissed(name, trouble)
  if not trouble then return false end
  if name:lower():find("%.lua$") or trouble:find(name, 1, true) then return true end
  local stem, extension = name:match("^(.+)%.(%w+)$")
  if not stem or extension == "log" or extension == "txt" then return false end
  return (trouble:find(stem, 1, true) or trouble:find("'" .. stem:gsub("/", ".") .. "'", 1, true)) ~= nil
end

--- What has been saved since the last call, and may matter.
---@param failure string? The error that the game is waiting on.
---@return runtime.Save[]
function saves.take(failure)
  local changes, others = files.takeChanges()
  if not (changes[1] or others[1]) then return NONE end
  local arrived, trouble = {}, failure or saves.firstProblem()
  for _, change in ipairs(changes) do
    if trouble or not change.isSame then arrived[#arrived + 1] = { name = change.file.name, change = change } end
  end
  for _, name in ipairs(others) do
    if name == "conf.lua" or mayBeMissed(name, trouble) then
      arrived[#arrived + 1] = { name = name }
    elseif files.isNewlyListed(name) then
      warn(name .. " is new in a folder that the game has listed")
    end
  end
  return arrived
end

--- Whether the contents are new, and surely not the game's own work. Anything else could restart it without end.
---@param save runtime.Save
---@return boolean
function saves.isAuthors(save)
  local change = save.change
  return not change or not (change.isOwn or change.isSame or change.mayBeByProgram)
end

local function conclude(name, changed, problem)
  if problem then say("Error: ", problem) elseif changed or problems[name] then say("Reloaded ", name) end
  problems[name] = problem
end

---@param file runtime.File
local function isInSaveFolder(file)
  local folder = getSaveDirectory() .. "/"
  return folder ~= "/" and folder ~= source .. "/" and file.path:sub(1, #folder) == folder
end

---@class runtime.Result
---@field changed boolean?
---@field problem string?
---@field obstacle string?
---@field notes table<string, boolean>
---@field others table<string, string>

---@param file runtime.File
---@param onReload fun(outcome: runtime.Outcome)
---@param result runtime.Result
local function reloadScripts(file, onReload, result)
  for name in pairs(file.scripts) do
    local outcome = Script.all[name].file == file and code.reload(Script.all[name])
    if outcome then
      onReload(outcome)
      result.changed, result.problem = result.changed or outcome.changed, result.problem or outcome.problem
      result.obstacle = result.obstacle or outcome.obstacle
      for note in pairs(outcome.notes) do result.notes[note] = true end
      for _, note in pairs(outcome.stale) do result.notes[note] = true end
      for other, problem in pairs(outcome.others) do result.others[Script.all[other].file.name] = problem end
    end
  end
end

--- Reloads what can be reloaded of a file.
---@param change runtime.Change
---@return runtime.Result
local function reload(change, isPaused, onReload)
  local file = change.file
  if file.name == "conf.lua" then return { obstacle = "it is read only at the start", notes = {}, others = {} } end
  local asset = assets.reload(file)
  local result = { changed = asset.changed, problem = asset.problem, notes = {}, others = {} }
  if asset.note then result.notes[asset.note] = true end
  local isKits, problem = kitFiles.reload(file)
  result.changed, result.problem = result.changed or isKits, result.problem or problem
  reloadScripts(file, onReload, result)
  result.obstacle = result.obstacle or asset.obstacle
    or change.isReadByThread and "a thread has loaded it"
    or file.isRunElsewhere and "the game has run it in a way of its own"
    or file.isUnclaimed and "the game has read it as data"
    -- A game that has failed to load it tries again.
    or not (result.changed or isPaused) and "the game holds nothing that was made from it" or nil
  return result
end

---@param result runtime.Result
local function report(name, result)
  conclude(name, result.changed, result.problem)
  for other, problem in pairs(result.others) do conclude(other, false, problem) end
  local notes = {}
  for note in pairs(result.notes) do notes[#notes + 1] = note end
  table.sort(notes)
  for _, note in ipairs(notes) do warn(note) end
end

--- Deals with a change that needs no reload.
---@param change runtime.Change
---@return boolean isDone
local function dismiss(change)
  local file = change.file
  if change.isGone then
    problems[file.name] = nil
    if not change.isOwn then warn(file.name .. " is gone, and the game goes on with what it has loaded") end
  elseif change.isWritten and isInSaveFolder(file) then
    -- Two copies of a game would restart each other.
    if not (change.isOwn or change.isSame) then warn(file.name .. " has changed, but it is one of the game's saves") end
  else
    return change.isSame
  end
  return true
end

--- Tries again the files whose edited lines have failed. What they lacked may have been in another file.
---@param failed table<runtime.File, boolean>
---@return string? reason
local function retry(failed, onReload, results)
  for file in pairs(failed) do
    local result = { notes = {}, others = {} }
    reloadScripts(file, onReload, result)
    if result.obstacle and not result.problem then return file.name .. " has changed, and " .. result.obstacle end
    results[#results + 1] = { name = file.name, result = result }
  end
  return nil
end

--- Tries again the kit's objects that a file has failed, and puts the outcome in place of that file's last.
local function retryKit(results)
  for name, outcome in pairs(kitFiles.retry()) do
    local found = nil
    for _, entry in ipairs(results) do found = entry.name == name and entry or found end
    if not found then
      found = { name = name, result = { notes = {}, others = {} } }
      results[#results + 1] = found
    end
    found.result.problem = outcome.problem
  end
end

---@param arrived runtime.Save[]
---@param isPaused boolean
---@param onReload fun(outcome: runtime.Outcome) Called for each script that is reloaded.
---@return runtime.Verdict
function saves.apply(arrived, isPaused, onReload)
  local verdict, failed = { isWritable = false, isAuthors = false }, {} ---@type runtime.Verdict, table
  local results, objects = {}, nil ---@type any, any
  for _, script in pairs(Script.all) do failed[script.file] = next(script.failures) and true or failed[script.file] end
  for _, save in ipairs(arrived) do
    local change, name = save.change, save.name
    verdict.isAuthors = verdict.isAuthors or saves.isAuthors(save) or change.isSame and not change.isOwn
    if not change then
      if name == "conf.lua" then verdict.reason = "conf.lua is new" end
    elseif not dismiss(change) and (not change.isOwn or next(change.file.scripts) or assets.has(change.file)) then
      objects, failed[change.file] = objects or kit.survey(), nil
      local result = reload(change, isPaused, onReload)
      local reason = result.obstacle and not result.problem and name .. " has changed, and " .. result.obstacle
      if reason and saves.isAuthors(save) then
        verdict.reason = verdict.reason or reason
        verdict.isWritable = verdict.isWritable or change.isWritten or isInSaveFolder(change.file)
      elseif reason and not change.isOwn then
        warn(name .. " has changed while the game ran another program, which may have written it")
      elseif not reason then
        results[#results + 1] = { name = name, result = result }
      end
    end
  end
  if verdict.isAuthors and not verdict.reason and next(failed) then
    objects = objects or kit.survey()
    verdict.reason = retry(failed, onReload, results)
  end
  if verdict.isAuthors and not verdict.reason then retryKit(results) end
  if verdict.reason or not results[1] then return verdict end
  local last, ok, obstacle = results[#results], pcall(kit.refresh, objects or NONE)
  if ok and obstacle then
    verdict.reason = last.name .. " has changed, and " .. obstacle
    return verdict
  end
  last.result.problem = last.result.problem or not ok and last.name .. ": " .. tostring(obstacle) or nil
  for _, entry in ipairs(results) do report(entry.name, entry.result) end
  return verdict
end

return saves
