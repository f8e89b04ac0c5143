-- Runs a thread's script in its new Lua state. A failure is raised as text with a traceback.
require("love.thread")
require("love.filesystem")
if require("runtime.compat").current() ~= "11" then require("runtime.layers").install() end

local traceback, pcall, tostring, type, error = debug.traceback, pcall, tostring, type, error

---@param problem any
---@return string
local function describe(problem)
  local ok, text = pcall(tostring, problem)
  if not ok or type(text) ~= "string" then text = "(error object is a " .. type(problem) .. " value)" end
  -- The frames from xpcall on are this file's.
  return (traceback(text, 2):gsub("\n\t%[C%]: in function 'xpcall'\n\t%[runtime [^\n]*$", ""))
end

local script = ...
local ok, message = xpcall(script, describe, select(2, ...))
if not ok then error(message, 0) end
