-- What `--record` and `--replay` watch in Lua: what the game draws, and what it asks about the player's system.
local native = require("runtime.session.native")
local love, exchange, loadstring, type, next, rawset = love, native.exchange, loadstring, type, next, rawset

---@type { watchLove: fun(named: function), note: fun(text: string) }
local drawing = require(native.version == 1 and "runtime.session.format_1" or "runtime.session.drawing")

local recording = {}

local QUESTIONS = {
  audio = { "getPlaybackDevice", "getPlaybackDevices", "setPlaybackDevice" },
  graphics = { "getRendererInfo", "getStats" },
  keyboard = { "getKeyFromScancode", "getScancodeFromKey", "isModifierActive" },
  mouse = { "getGlobalPosition" },
  system = { "getClipboardText", "getMemorySize", "getPowerInfo", "getPreferredLocales", "getProcessorCount" },
  window = {
    "getDesktopDimensions", "getDisplayCount", "getDisplayName", "getDisplayOrientation", "getFullscreenModes",
    "getMode", "getPosition", "getSystemTheme", "isMaximized",
  },
}

local getRandomState ---@type function?

--- Replaces the function `name`, unless conf.lua or an older API has left it out.
---@param owner table?
---@param name string
---@param wrapper fun(original: function, name: string): function
local function wrap(owner, name, wrapper)
  local original = owner and rawget(owner, name)
  if owner and original then rawset(owner, name, wrapper(original, name)) end
end

--- For a wrapper that does not end in a tail call. Errors give a function the name of the variable that it was in.
---@param original function
---@param name string
---@return function
local function named(original, name)
  local code = "local select, NAME = ... return function(...) return select(1, NAME(...)) end"
  return assert(loadstring((code:gsub("NAME", name)), '=[runtime "session/recording.lua"]'))(select, original)
end

--- `getStats` and `getMode` fill a table that they are given, in place of a new one.
---@param given table
---@return any ...
local function into(given, answer, ...)
  if answer == nil then return end
  if type(answer) ~= "table" then return answer, into(given, ...) end
  for key, value in next, answer do rawset(given, key, value) end
  return given, ...
end

---@param question string
---@return fun(original: function, name: string): function
local function asking(question)
  return function(original, name)
    local ask = named(original, name)
    if name ~= "getStats" and name ~= "getMode" then return function(...) return exchange(question, ask(...)) end end
    return function(given)
      if type(given) == "table" then return into(given, exchange(question, ask())) end
      return exchange(question, ask())
    end
  end
end

--- The answers to file dialogs come in `love.event.pump`. A replay gets the recorded ones, in the same call of it.
local function watchFileDialogs()
  local callbacks, count, answers = {}, 0, {}
  wrap(love.window, "showFileDialog", function(original)
    return function(kind, callback, ...)
      local number = count + 1
      local function keep(files, filter, problem)
        if native.isReplaying() then return end
        answers[#answers + 1] = { number = number, files = files, filter = filter, problem = problem }
      end
      original(kind, type(callback) == "function" and keep or callback, ...)
      count, callbacks[number] = number, callback
    end
  end)
  wrap(love.event, "pump", function(original)
    return function(...)
      original(...)
      if not next(callbacks) then return end
      local live = answers
      answers = {}
      for _, answer in ipairs(exchange("love.window.showFileDialog", live)) do
        local callback = callbacks[answer.number]
        callbacks[answer.number] = nil
        if callback then callback(answer.files, answer.filter, answer.problem) end
      end
    end
  end)
end

--- To be called before any of the game's code.
function recording.watchLua()
  if native.version == 1 then rawset(_G, "pairs", require("runtime.session.format_1").pairs) end
  -- Both depend on the time zone.
  wrap(os, "date", asking("os.date"))
  wrap(os, "time", asking("os.time"))
  wrap(_G, "collectgarbage", function(original)
    return function(option, ...)
      if option == "count" then return exchange("collectgarbage", original(option)) end
      return original(option, ...)
    end
  end)
end

--- To be called once the modules are loaded.
function recording.watchLove()
  drawing.watchLove(named)
  for module, names in pairs(QUESTIONS) do
    for _, name in ipairs(names) do wrap(rawget(love, module), name, asking("love." .. module .. "." .. name)) end
  end
  wrap(debug.getregistry().Joystick, "getDevicePowerInfo", asking("Joystick:getDevicePowerInfo"))
  wrap(love.window, "showMessageBox", function(original)
    return function(...)
      if native.isReplaying() then return exchange("love.window.showMessageBox", 0) end
      return exchange("love.window.showMessageBox", original(...))
    end
  end)
  if love.window and rawget(love.window, "showFileDialog") then watchFileDialogs() end
  getRandomState = love.math and love.math.getRandomState
end

function recording.endFrame()
  if getRandomState then drawing.note(getRandomState()) end
end

return recording
