-- What `--record` and `--replay` watch in Lua: what the game draws, and what it asks about the player's system.
local native = require("runtime.session.native")
local love, exchange = love, native.exchange

---@type { watchLove: fun(), note: fun(text: string) }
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
---@param wrapper fun(original: function): function
local function wrap(owner, name, wrapper)
  local original = owner and rawget(owner, name)
  if owner and original then rawset(owner, name, wrapper(original)) end
end

---@param question string
---@return fun(original: function): function
local function asking(question)
  return function(original)
    return function(...) return exchange(question, original(...)) end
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
  drawing.watchLove()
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
