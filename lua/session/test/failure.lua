-- Fails a test at its own line, also where the game catches the error.
--
-- The files of this folder are loaded before the game, which may replace any global or library function. So each takes
-- what it needs at its top, and calls no method of a string.
local native = require("runtime.test.native")
local variables = require("runtime.test.variables")

local error, pcall, xpcall, type, tostring, select = error, pcall, xpcall, type, tostring, select
local getinfo, running, find = debug.getinfo, coroutine.running, string.find

local failure = {
  error = error,
  isOwnFile = variables.matcher(native.file),
  ---@type thread? The one that the test runs in.
  thread = nil,
  ---@type string? The first failed check that something other than the test could have caught.
  swallowed = nil,
}

--- Whether a chunk is the test, or code that tests share.
---@param source string
---@return boolean
function failure.isTests(source)
  return find(variables.pathOf(source), "^tests[/.]") ~= nil or failure.isOwnFile(source)
end

---@param problem any
---@return string
function failure.describe(problem)
  local ok, text = pcall(tostring, problem)
  return ok and type(text) == "string" and text or "(an error that is not text)"
end

--- Where the runtime was called, as the start of a message.
---@return string
function failure.position()
  local level, frame = 1, getinfo(1, "Sl")
  while frame do
    if frame.currentline > 0 and not find(frame.source, "^=%[runtime ") then
      return (failure.isOwnFile(frame.source) and native.file or frame.short_src) .. ":" .. frame.currentline .. ": "
    end
    level = level + 1
    frame = getinfo(level, "Sl")
  end
  return native.file .. ": "
end

--- Whether an error that is raised now goes to the runner, or to a pcall of the test's own.
---@return boolean
local function reachesTest()
  local level, frame = 1, getinfo(1, "f")
  while frame do
    level = level + 1
    local caller = getinfo(level, "Sf")
    if frame.func == pcall or frame.func == xpcall then return caller ~= nil and failure.isTests(caller.source) end
    frame = caller
  end
  return running() == failure.thread
end

---@param problem any
local function raise(problem)
  if not failure.swallowed and not reachesTest() then failure.swallowed = failure.describe(problem) end
  error(problem, 0)
end

---@param message string
function failure.raise(message)
  raise(failure.position() .. message)
end

--- The `assert` of tests.
function failure.assert(...)
  if (...) then return ... end
  local message = select(2, ...)
  if message == nil then message = "assertion failed!" end
  raise(type(message) == "string" and failure.position() .. message or message)
end

return failure
