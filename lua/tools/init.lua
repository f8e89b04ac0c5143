-- Starts the options that look into a running game: `--watch`, `--stats`, `--profile` and `--clip`.
-- Without one of them, nothing in this folder is loaded.
local native = ...

--- Games replace globals and library functions freely, so the tools run on copies.
local environment = {}
for name, value in pairs(_G) do environment[name] = value end
for _, name in ipairs({ "coroutine", "debug", "io", "jit", "math", "string", "table" }) do
  environment[name] = {}
  for key, value in pairs(_G[name]) do environment[name][key] = value end
end

local setfenv = setfenv
local modules = { ["tools.native"] = native, ["jit.util"] = require("jit.util") }
modules["boot.errorscreen"] = require("love.boot.errorscreen")
modules["boot.guard"] = require("love.boot.guard")
if native.console then modules["test.variables"] = require("runtime.test.variables") end

--- The tools' modules stay out of the game's `package.loaded`.
function environment.require(name)
  modules[name] = modules[name] or setfenv(native.load(name), environment)()
  return modules[name]
end

if native.debugger then environment.require("tools.debugger") end

---@class runtime.Tools
local tools = {
  ---@type runtime.Watch?
  watch = native.watch and environment.require("tools.watch"),
  finish = native.finish,
}

-- It shows what conf.lua prints too.
local console = native.console and environment.require("tools.console")

--- Hooks the tools into the modules, once conf.lua has chosen them.
function tools.attach()
  if native.profile then environment.require("tools.profile").attach() end
  if console then console.attach() end
  if native.stats then environment.require("tools.stats").attach() end
  if tools.watch then tools.watch.attach() end
  -- The last one sees each frame first, before the others have drawn on it.
  if native.clip then environment.require("tools.clip").attach() end
end

require("love.boot.outside").precede(os, "exit", native.finish)

return tools
