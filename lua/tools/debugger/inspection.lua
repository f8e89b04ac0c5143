-- The editor's requests that look at the game, or change its values.
local editor = require("tools.debugger.editor")
local scope = require("tools.debugger.scope")
local sources = require("tools.debugger.sources")
local values = require("tools.debugger.values")

--- Each takes the request's arguments, and the stop that the game is in, if any. It returns the response's body.
---@type table<string, fun(arguments: table, stop: runtime.Stop?): table>
local inspection = {}

--- A string that is asked for at the prompt is shown whole, up to this length.
local LONGEST_ASKED_STRING = 1000000

---@param stop runtime.Stop?
---@return runtime.Stop
local function stopped(stop)
  return stop or error("The game is running", 0)
end

---@param id any
---@param stop runtime.Stop?
---@return runtime.Frame
local function frameOf(id, stop)
  return stopped(stop).frames[id] or error("There is no such frame", 0)
end

---@return any ...
local function resultsOf(ok, ...)
  if not ok then error(type((...)) == "string" and (...) or values.text((...)), 0) end
  return ...
end

function inspection.stackTrace(arguments, stop)
  local frames, listed, first = stopped(stop).frames, {}, (arguments.startFrame or 0) + 1
  for id = first, math.min(#frames, (arguments.levels or 0) > 0 and first + arguments.levels - 1 or #frames) do
    local frame, caller = frames[id], frames[id + 1]
    listed[#listed + 1] = {
      id = id, name = frame.name .. (caller and caller.thread ~= frame.thread and " (coroutine)" or ""),
      source = sources.describe(sources.of(frame.chunkName)),
      line = editor.line(frame.line), column = editor.settings.firstColumn,
    }
  end
  return { stackFrames = listed, totalFrames = #frames }
end

function inspection.scopes(arguments, stop)
  local frame = frameOf(arguments.frameId, stop)
  local function locals()
    local found, varargs = scope.locals(frame), scope.varargs(frame)
    if varargs.n > 0 then found[#found + 1] = { name = "...", value = { unpack(varargs, 1, varargs.n) } } end
    return found
  end
  local function heading(name, list, hint)
    return { name = name, variablesReference = values.refer(list, frame), expensive = false, presentationHint = hint }
  end
  return { scopes = {
    heading("Locals", locals, "locals"),
    heading("Upvalues", function() return scope.upvalues(frame.func) end),
    heading("Globals", values.lister(scope.globals(frame))),
  } }
end

function inspection.variables(arguments)
  local variables, frame = values.unfold(arguments.variablesReference)
  local listed, first = {}, (arguments.start or 0) + 1
  for index = first, math.min(#variables, (arguments.count or 0) > 0 and first + arguments.count - 1 or #variables) do
    listed[#listed + 1] = values.describe(variables[index], frame)
  end
  return { variables = listed }
end

function inspection.setVariable(arguments)
  local variables, frame = values.unfold(arguments.variablesReference)
  for _, variable in ipairs(variables) do
    if variable.name == arguments.name and variable.set then
      variable.value = resultsOf(scope.evaluate(arguments.value, frame))
      variable.set(variable.value)
      return values.describe(variable, frame)
    end
  end
  error(("There is no variable '%s' to set"):format(tostring(arguments.name)), 0)
end

function inspection.evaluate(arguments, stop)
  if type(arguments.expression) ~= "string" then error("There is no expression", 0) end
  local frame ---@type runtime.Frame?
  if stop then frame = arguments.frameId and frameOf(arguments.frameId, stop) or stop.frames[1] end
  local isTyped = arguments.context ~= "hover" and arguments.context ~= "watch"
  local function describe(...)
    local texts = {}
    for index = 1, select("#", ...) do
      texts[index] = values.text((select(index, ...)), isTyped and LONGEST_ASKED_STRING or nil)
    end
    local reference = values.refer(values.lister((...)), frame)
    return { result = table.concat(texts, ", "), type = texts[1] and type((...)), variablesReference = reference }
  end
  return describe(resultsOf(scope.evaluate(arguments.expression, frame, isTyped)))
end

function inspection.exceptionInfo(_, stop)
  local problem = stopped(stop).problem or error("The game has not stopped at an error", 0)
  return { exceptionId = "Error", description = problem, breakMode = "unhandled" }
end

function inspection.source(arguments)
  return { content = sources.text(arguments.source and arguments.source.sourceReference or arguments.sourceReference) }
end

return inspection
