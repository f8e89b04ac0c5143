-- Finds the code of a test: its file, through the game's own loader unless it is Lua, or what is left after a restart.
local native = require("runtime.test.native")
local carry = require("runtime.test.carry")
local chunks = require("runtime.test.chunks")
local failure = require("runtime.test.failure")

local globals, package, type, next, rawget, error, require = _G, package, type, next, rawget, error, require
local find, format, lower, match = string.find, string.format, string.lower, string.match

local load = {}

local LANGUAGES = { fnl = "Fennel", tl = "Teal", moon = "MoonScript" }

local api ---@type table
local builtIn = {} ---@type table<function, boolean>

--- To be called before any of the game's code.
---@param test table The module `runtime.test`.
function load.prepare(test)
  api = test
  for _, searcher in next, package.loaders do builtIn[searcher] = true end
end

--- The `require` of tests, which finds `runtime.test` whatever the game has done to its own.
function load.require(name, ...)
  if name == "runtime.test" then return api end
  local current = rawget(globals, "require")
  return (type(current) == "function" and current or require)(name, ...)
end

--- `require` itself would not let the test wait for a frame.
---@param name string
---@param language string
local function runThroughLoader(name, language)
  if find(name, ".", 1, true) then
    error(format("%s cannot be loaded, since a loader takes a dot in a name for a folder. Rename it.", native.file), 0)
  end
  local module, searchers, answers = "tests." .. name, rawget(package, "loaders"), nil
  for index = 1, type(searchers) == "table" and #searchers or 0 do
    if not builtIn[searchers[index]] then
      local found, extra = searchers[index](module)
      if type(found) == "function" then return found(module, extra) end
      local answer = found or extra
      answers = (answers or "") .. (type(answer) == "string" and "\n\t" .. match(answer, "^%s*(.*)") or "")
    end
  end
  local cause = answers and format("none that it has added to package.loaders finds '%s'.", module) .. answers
    or "it has added none to package.loaders."
  error(format("%s needs the game's loader for %s, but %s", native.file, language, cause), 0)
end

--- The body of the test's coroutine.
function load.run()
  chunks.testsOwn = { assert = failure.assert, error = error, require = load.require }
  if native.sequel then return carry.unpack(native.sequel)() end
  local name, extension = match(native.file, "^tests/(.*)%.(%w+)$") ---@type any, any
  local language = LANGUAGES[lower(extension)]
  if language then return runThroughLoader(name, language) end
  local code, problem = native.read(native.file)
  local chunk
  if code then chunk, problem = chunks.adoptFile(native.compile(native.file, code)) end
  if not chunk then error(problem, 0) end
  return chunk()
end

return load
