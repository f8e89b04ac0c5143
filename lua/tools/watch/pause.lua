-- Holds the game still after an error or a replay, and shows the error over its last picture.
local native = require("tools.native")

local pause = {}

--- The events that the game gets late, so that it does not think that a key is still down.
local KEPT = { keyreleased = true, mousereleased = true, gamepadreleased = true, resize = true, focus = true }
local FRAME_SECONDS = 1 / 60

--- The modules as they are before the game can change them.
local original = {} ---@type any
for _, name in ipairs({ "audio", "event", "graphics", "mouse", "timer", "window" }) do
  local module = love[name]
  original[name] = module and {}
  for key, value in pairs(module or {}) do original[name][key] = value end
end
local audio, event, graphics, mouse = original.audio, original.event, original.graphics, original.mouse

local held ---@type { sources: love.Source[], mouse: boolean[]?, events: table[] }

local function setMouse(visible, grabbed, relative)
  mouse.setVisible(visible)
  mouse.setGrabbed(grabbed)
  mouse.setRelativeMode(relative)
end

function pause.start()
  native.abandonFrame()
  if graphics and original.window and not native.hasScreen() then pcall(original.window.setMode, 800, 600) end
  held = { sources = audio and native.pauseSounds() or {}, events = {} }
  if not mouse then return end
  held.mouse = { mouse.isVisible(), mouse.isGrabbed(), mouse.getRelativeMode() }
  setMouse(true, false, false)
end

--- One frame of waiting.
---@param problem string?
---@return any ending An exit code if the player quits, or "restart".
function pause.frame(problem)
  if event then
    event.pump()
    for name, a, b, c, d in event.poll_i do
      if name == "quit" or name == "keypressed" and a == "escape" then return problem and 1 or 0 end
      if name == "keypressed" and a == "f5" then return "restart" end
      if KEPT[name] then table.insert(held.events, { name, a, b, c, d }) end
    end
  end
  if native.hasScreen() then
    native.drawLastFrame()
    if problem then native.drawProblem(problem, "Fix the file and save it to go on. F5 restarts, Escape quits.") end
    native.present()
  end
  native.sleep(FRAME_SECONDS)
  return nil
end

function pause.stop()
  if native.hasScreen() then native.drawLastFrame() end
  if held.mouse then setMouse(unpack(held.mouse)) end
  for _, source in ipairs(held.sources) do source:play() end
  for _, kept in ipairs(held.events) do event.push(unpack(kept)) end
  -- The wait is not part of the next frame's dt.
  if original.timer then original.timer.step() end
end

return pause
