-- Keeps the system's text input on for the one field that is typed in, and then puts it back as the game had it.
local screen = require("kit.screen")

local textInput = {}
local owner, wasOn, area = nil, false, nil

--- The box tells an input method where to put its window, and a phone what to keep in view.
---@param field kit.ui.Widget
function textInput.claim(field, x, y, width, height)
  if not owner then wasOn = love.keyboard.hasTextInput() end
  local left, top = screen.toWindow(x, y)
  local right, bottom = screen.toWindow(x + width, y + height)
  local wanted = table.concat({ left, top, right, bottom }, " ")
  if field == owner and wanted == area then return end
  owner, area = field, wanted
  love.keyboard.setTextInput(true, left, top, right - left, bottom - top)
end

---@param field kit.ui.Widget
function textInput.release(field)
  if field ~= owner then return end
  owner = nil
  -- Switching it off also ends an input method's composition.
  love.keyboard.setTextInput(false)
  if wasOn then love.keyboard.setTextInput(true) end
end

return textInput
