-- The `--watch` option: runs the game, reloads what is saved, and waits out errors.
local assets = require("tools.watch.assets")
local errorscreen = require("boot.errorscreen")
local files = require("tools.watch.files")
local guard = require("boot.guard")
local heap = require("tools.watch.heap")
local hooks = require("tools.watch.hooks")
local kit = require("tools.watch.kit_objects")
local kitFiles = require("tools.watch.kit_files")
local loaders = require("tools.watch.loaders")
local native = require("tools.native")
local rehearsal = require("tools.watch.rehearsal")
local saves = require("tools.watch.saves")
require("tools.watch.compilers")

---@class runtime.Watch
local watch = {}

local say, firstProblem = saves.say, saves.firstProblem
local pause ---@type any

--- Raised to leave a love.run that never returns.
local UNWIND = {}
--- How long a game that waits for an event goes without a look at its files, in seconds.
local WAIT_SLICE = 0.02
local MODIFIERS = { lctrl = "control", rctrl = "control", lshift = "shift", rshift = "shift" }

local game = {
  ---@type function? What love.run returned. Nil while that has not happened.
  frame = nil,
  ---@type function? The game's love.load, while a stand-in keeps it from running twice.
  load = nil,
  ---@type function?
  run = nil,
}
heap.roots[#heap.roots + 1] = game

--- Whether the game is past love.load, and so has state that is worth keeping.
local hasStarted = false
local wish ---@type "restart"|"reenter"|nil
--- Why the game is to restart, unless the player has asked for it.
local reason ---@type string?
--- Whether love.quit might write over the file that has been saved.
local skipsQuit = false
--- The run-time error that the game is waiting on.
local failure ---@type string?
local isInGame, isPaused = false, false

---@return table<function?, boolean>
local function runningFunctions()
  local running = {}
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "f")
    if not frame then break end
    running[frame.func] = true
  end
  return running
end

---@param why string
local function restart(why)
  wish, reason = "restart", reason or why
end

--- A loop cannot get new code while it runs, so it is left and entered again.
---@param outcome runtime.Outcome
local function renewLoop(outcome, run, frame, running)
  local reenters = outcome.edited[run] or outcome.stale[frame]
  for closure in pairs(running) do
    if outcome.edited[closure] and not frame then
      reenters = true
    elseif outcome.edited[closure] and closure ~= frame then
      local place = debug.getinfo(closure, "S")
      outcome.notes[("%s:%d: the call that is running keeps its old code"):format(place.short_src, place.linedefined)] =
        true
    end
  end
  if frame then outcome.stale[frame] = nil end
  if reenters then wish = wish or "reenter" end
end

local strings = getmetatable("")

--- Calls `action` with the methods of strings as they were, since a game may have replaced those too.
local function withPlainStrings(action, ...)
  local own, plain = strings.__index, {}
  for name, method in pairs(string) do plain[name] = method end
  strings.__index = setmetatable(plain, { __index = own })
  local ok, result = pcall(action, ...)
  if strings.__index == plain then strings.__index = own end
  return ok and result or error(result, 0)
end

--- Acts on what has been saved.
---@return boolean anything
local function poll()
  local arrived = saves.take(failure)
  if not arrived[1] then return false end
  if not hasStarted or rehearsal.isOn then
    local cause = rehearsal.isOn and "the recording plays again" or "the game has not started yet"
    for _, save in ipairs(arrived) do
      if saves.isAuthors(save) then restart(save.name .. " has changed, and " .. cause) end
    end
    return wish ~= nil
  end
  local run, frame, running = love.run, game.frame, runningFunctions()
  local renewedRun = run
  local verdict = withPlainStrings(saves.apply, arrived, failure ~= nil, function(outcome)
    renewedRun = outcome.replaced[renewedRun] or renewedRun
    renewLoop(outcome, run, frame, running)
  end)
  if love.run and love.run ~= renewedRun then wish = wish or "reenter" end
  if verdict.reason then restart(verdict.reason) end
  skipsQuit = skipsQuit or verdict.isWritable
  return verdict.isAuthors
end

local function restoreLoad()
  if game.load then love.load, game.load = game.load, nil end
end

--- Called whenever the game looks for events, which is the one thing that every loop does.
local function check()
  restoreLoad()
  hasStarted = hasStarted or game.run ~= nil and not runningFunctions()[love.load]
  local reloaded = hasStarted and poll()
  if wish or rehearsal.isOver then error(UNWIND) end
  return reloaded
end

local function attachEvents(event)
  local pump, take, held = event.pump, event.poll_i, {}
  local push, canWait = event.push, love._version_major == 12
  local function look(name, key, ...)
    if name == nil then return end
    if (name == "keypressed" or name == "keyreleased") and MODIFIERS[key] then
      held[MODIFIERS[key]] = name == "keypressed"
    elseif name == "keypressed" and key == "f5" and held.control then
      wish = "restart"
    elseif name == "keypressed" and key == "f5" and held.shift and kit.runningStage() then
      say("Restarting the scene")
      kit.runningStage():restart()
    end
    return name, key, ...
  end
  function event.poll_i() return look(take()) end

  -- In 12, this may wait for an event. It then looks for changes in between.
  function event.pump(seconds)
    local hasReloaded = check()
    if not (canWait and type(seconds) == "number" and (seconds < 0 or seconds > 0)) then return pump(seconds) end
    local deadline = native.now() + (seconds < 0 and math.huge or seconds)
    while not hasReloaded do
      local start = native.now()
      pump(math.max(0, math.min(WAIT_SLICE, deadline - start)))
      -- Only an event ends a slice early.
      if native.now() < start + WAIT_SLICE or native.now() >= deadline then return end
      hasReloaded = check()
    end
    pump()
    push("visible", true)
  end

  local function waitUnless(name, ...)
    if name then return name, ... end
    native.sleep(0.005)
    -- A game that only draws after an event needs one to show a change.
    if check() then return "visible", true end
    pump()
    return waitUnless(look(take()))
  end
  function event.wait()
    pump()
    return waitUnless(look(take()))
  end
end

function watch.attach()
  pause = require("tools.watch.pause")
  assets.attach()
  kitFiles.attach()
  loaders.attach()
  if love.event then attachEvents(love.event) end
  if not love.graphics then return end
  local present = love.graphics.present
  rawset(love.graphics, "present", function()
    native.keepFrame()
    local problem = firstProblem()
    if problem then native.drawProblem(problem, "The game goes on without this change. Ctrl+F5 restarts it.") end
    return present()
  end)
end

local attempt = guard.new(function(message)
  rehearsal.fail()
  errorscreen.report(message)
  hooks.noteFailure()
  local trace = errorscreen.traceback()
  failure = tostring(message) .. (trace ~= "" and "\n\n" .. trace or "")
end, UNWIND)

---@return any ending
---@return any restartValue
local function protected(action)
  isInGame = true
  local ok, ending, restartValue = attempt(action)
  isInGame = false
  restoreLoad()
  if ok and not (ending and ending ~= "restart" and rehearsal.hold()) then return ending, restartValue end
  loaders.forgetUnfinished()
  -- Only an error in the handler leaves neither.
  failure = failure or not (wish or rehearsal.isOver) and tostring(ending) or nil
  if failure then files.excuse(failure) end
  return nil
end

---@return boolean
function watch.hasFailed()
  return failure ~= nil
end

--- Starts the game.
---@param setUp fun() Everything before love.run.
---@param enterLoop fun(): function Calls love.run, and returns the function for one frame.
---@return fun(): any step The function for one frame, which raises no error of the game's.
function watch.supervise(setUp, enterLoop)
  heap.roots[#heap.roots + 1] = debug.getregistry()["runtime.mainThread"]
  local function enter()
    wish, game.frame, game.run = nil, nil, love.run or game.run
    love.run = game.run
    if hasStarted and love.load then game.load, love.load = love.load, restoreLoad end
    game.frame = enterLoop()
    hasStarted = true
  end
  local function frame()
    poll()
    if wish == "restart" then return nil end
    hooks.finish()
    if wish or not game.frame then enter() end
    return game.frame()
  end

  rehearsal.attach(function()
    if isInGame then error(UNWIND) end
  end)
  protected(function()
    setUp()
    enter()
  end)
  local function step()
    if isPaused and poll() and not firstProblem() and wish ~= "restart" then
      failure, isPaused = nil, false
      pause.stop()
    end
    if wish ~= "restart" then
      if not (failure or rehearsal.isOver) then return protected(frame) end
      pause = pause or require("tools.watch.pause")
      if not isPaused then pause.start() end
      isPaused = true
      return pause.frame(firstProblem() or failure)
    end
    say("Restarting", reason and ": " .. reason or "")
    -- The game may save, but has no veto. One that has failed, or has not loaded yet, would save a broken state.
    if hasStarted and not (failure or skipsQuit or rehearsal.isOn) and love.quit then
      wish = nil
      attempt(love.quit)
    end
    wish = "restart"
    return "restart"
  end
  return function()
    local ending, restartValue = step()
    -- A restart that the game asks for is part of the recording.
    if ending == "restart" and (wish or isPaused) then rehearsal.rewind() end
    return ending, restartValue
  end
end

return watch
