-- The debugger, in the game's own state. It decides when the game stops, and serves the editor until it goes on.
local Step = require("tools.debugger.step")
local breakpoints = require("tools.debugger.breakpoints")
local editor = require("tools.debugger.editor")
local fileLocals = require("tools.debugger.file_locals")
local guard = require("boot.guard")
local inspection = require("tools.debugger.inspection")
local native = require("tools.native")
local scope = require("tools.debugger.scope")
local sources = require("tools.debugger.sources")
local stack = require("tools.debugger.stack")
local values = require("tools.debugger.values")

---@class runtime.Stop
---@field frames runtime.Frame[]
---@field problem string? The error that it is at.

local THREAD = 1

local traps ---@type runtime.Traps
local stop ---@type runtime.Stop?
local step ---@type runtime.Step?
--- Whether the debugger is at work, so that code which it runs passes all traps.
local isBusy = false
--- Whether the editor has asked the game to quit.
local isLeaving = false

---@param new runtime.Step?
local function goOn(new)
  stop, step = nil, new
  breakpoints.armEverywhere(new ~= nil)
end

--- Those that an error leaves do not go on.
---@return runtime.Frame[]
local function lastingFrames()
  return stop and not stop.problem and stop.frames or {}
end

--- The requests that steer the game.
---@type table<string, fun(arguments: table, stop: runtime.Stop?): table?>
local steering = {}

function steering.configure(settings)
  editor.settings = settings
  breakpoints.renew()
end

function steering.continue()
  goOn(nil)
  return { allThreadsContinued = true }
end

function steering.pause()
  if not stop then goOn(Step.new("pause", {})) end
end

function steering.stepIn() goOn(Step.new("step", {})) end
function steering.next() goOn(Step.new("step", lastingFrames())) end
function steering.stepOut() goOn(Step.new("step", lastingFrames(), true)) end

function steering.terminate()
  if not (love.event and love.event.quit) then os.exit(0) end
  isLeaving = true
  goOn(nil)
  love.event.quit()
end

---@param request table
local function serve(request)
  local command = request.command
  if not stop then fileLocals.forget() end
  local ok, result = pcall(steering[command] or inspection[command], request.arguments or {}, stop)
  if request.seq then editor.answer(request, ok, result) end
end

---@param frames runtime.Frame[]
---@param event table What the editor is told.
local function stay(frames, event)
  step, stop = nil, { frames = frames, problem = event.text }
  event.threadId, event.allThreadsStopped = THREAD, true
  fileLocals.forget()
  native.hold()
  editor.tell("stopped", event)
  while stop do serve(native.await()) end
  values.forget()
  native.release()
end

---@param value any
---@return string
local function asText(value)
  return type(value) == "string" and value or values.text(value)
end

--- Writes a breakpoint's message, in which `{expression}` stands for its value.
---@param message string
---@param frame runtime.Frame
local function log(message, frame)
  local text = message:gsub("%b{}", function(braced)
    local ok, value = scope.evaluate(braced:sub(2, -2), frame)
    return ok and asText(value) or "<" .. asText(value) .. ">"
  end)
  local source, line = sources.describe(sources.of(frame.chunkName)), editor.line(frame.line)
  editor.tell("output", { category = "console", output = text .. "\n", source = source, line = line })
end

---@param breakpoint runtime.Breakpoint
---@param frame runtime.Frame
---@return boolean
local function stopsAt(breakpoint, frame)
  local condition, message = breakpoint.condition or "", breakpoint.logMessage or ""
  if condition:find("%S") then
    local ok, holds = scope.evaluate(condition, frame)
    -- Going on would look as if the condition were never met.
    if not ok then
      local output = ("The breakpoint's condition '%s' fails: %s\n"):format(condition, asText(holds))
      editor.tell("output", { category = "console", output = output })
      return true
    end
    if not holds then return false end
  end
  if not breakpoints.countHit(breakpoint) then return false end
  if message ~= "" then log(message, frame) end
  return message == ""
end

---@param chunk function One that has begun to run.
local function adopt(chunk)
  breakpoints.adopt(chunk)
  fileLocals.adopt(chunk)
end

---@param thread thread
---@param line integer? That of the trap that it has reached.
local function onTrap(thread, line)
  local frame = line and stack.frames({ thread }, 1)[1]
  if frame and line == 0 then adopt(frame.func) end
  for request in native.receive do serve(request) end
  if not (frame and line) or line == 0 or isLeaving then return end
  -- The next instruction may belong to a later line of the statement.
  frame.line = line
  local hit = {}
  for _, breakpoint in ipairs(breakpoints.at(frame.func, line)) do
    if stopsAt(breakpoint, frame) then hit[#hit + 1] = breakpoint.id end
  end
  local reason = hit[1] and "breakpoint" or step and step:endsIn(frame) and step.reason
  if not reason then return end
  local frames = stack.frames(stack.chain(thread))
  frames[1].line = line
  stay(frames, { reason = reason, hitBreakpointIds = hit[1] and hit })
end

---@param thread thread
---@param message any
local function onError(thread, message)
  for request in native.receive do serve(request) end
  if not editor.settings.stopsOnError or isLeaving then return end
  local threads = stack.origins(traps.failedCoroutines(), message)
  for _, waiting in ipairs(stack.chain(thread)) do threads[#threads + 1] = waiting end
  local ok, text = scope.attempt(tostring, message)
  text = ok and type(message) ~= "table" and type(text) == "string" and text or values.text(message)
  local frames = stack.frames(threads)
  -- Code that does not compile has no frame, and neither has a stack that is already unwound.
  local file, line = text:match(frames[1] and "^Syntax error: (.-):(%d+):" or "([^: ][^:]*):(%d+):")
  if file then table.insert(frames, 1, stack.place(file, tonumber(line) --[[@as integer]])) end
  stay(frames, { reason = "exception", description = "Paused on an error", text = text })
end

--- Runs `action` beside the game's thread, which it gets first.
---@param action function
---@param argument any
local function enter(action, argument)
  isBusy = true
  local ok, problem = coroutine.resume(coroutine.create(action), coroutine.running() or stack.mainThread, argument)
  isBusy = false
  if not ok then io.stderr:write("Internal error in the debugger: ", asText(problem), "\n") end
end

traps = native.openTraps(function(line)
  if not isBusy then return enter(onTrap, line) end
  -- What the editor's code loads has to be known too.
  if line == 0 then adopt(debug.getinfo(2, "f").func) end
  if not line and not debug.getinfo(2, "S").source:find('^=%[runtime "tools/') then scope.checkTime() end
end)
breakpoints.start(traps)
fileLocals.start(traps)

--- The error of a callback that the game has stopped at, while the engine passes it on.
local passedOn ---@type any

function guard.observer(message)
  if not (isBusy or passedOn and message == passedOn) then enter(onError, message) end
  passedOn = nil
end

-- By the time that such an error reaches the guard, the callback's frames are gone.
native.observeCallbacks(function(message)
  if not isBusy and type(message) == "string" and message ~= passedOn and stack.isUncaught() then
    passedOn = message
    enter(onError, message)
  end
  return message
end)

package.preload["jit.profile"] = function()
  local function refuse() error("jit.profile does not work under the debugger, which needs its timer", 2) end
  return { start = refuse, stop = refuse, dumpstack = refuse }
end

enter(function()
  serve(native.await())
  if editor.settings.stopsOnEntry then goOn(Step.new("entry", {})) end
end)

return true
