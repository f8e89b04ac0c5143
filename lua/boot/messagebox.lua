-- The game that love.window.showMessageBox plays in a second process. It reads the box from stdin,
-- as fields that each end in a zero byte, and prints the number of the button that was pressed.

local MARGIN, GAP, BUTTON_HEIGHT = 24, 10, 32
local MIN_WIDTH, MAX_WIDTH = 280, 640
---@type table<string, love.Color>
local ACCENTS = { info = { 0.4, 0.65, 1 }, warning = { 1, 0.75, 0.3 }, error = { 1, 0.45, 0.4 } }

---@class runtime.Button
---@field label string
---@field x number
---@field y number From the top of the first row.
---@field width number

--- Lays the buttons out in rows.
---@param labels string[]
---@param font love.Font
---@return runtime.Button[] buttons
---@return number width
---@return number height
local function arrange(labels, font)
  local buttons, x, y, widest = {}, 0, 0, 0
  for index, label in ipairs(labels) do
    local width = math.min(math.max(font:getWidth(label) + 2 * GAP + 8, 80), MAX_WIDTH)
    if x + width > MAX_WIDTH then x, y = 0, y + BUTTON_HEIGHT + GAP end
    buttons[index] = { label = label, x = x, y = y, width = width }
    x, widest = x + width + GAP, math.max(widest, x + width)
  end
  return buttons, widest, y + BUTTON_HEIGHT
end

return function()
  local fields = {} ---@type string[]
  for field in io.read("*a"):gmatch("(%Z*)%z") do fields[#fields + 1] = field end
  local accent, title, message = ACCENTS[fields[1]], fields[2], fields[3]
  local selected, escape = tonumber(fields[4]), tonumber(fields[5]) ---@type number?, number?
  local font, buttons, textWidth, textHeight ---@type love.Font, runtime.Button[], number, number

  ---@param index number?
  local function choose(index)
    if not buttons[index] then return end
    print(index)
    love.event.quit()
  end

  ---@return integer?
  local function buttonAt(x, y)
    for index, button in ipairs(buttons) do
      if x >= button.x and x < button.x + button.width and y >= button.y and y < button.y + BUTTON_HEIGHT then
        return index
      end
    end
  end

  function love.conf(t)
    t.window = nil
    t.modules.audio, t.modules.joystick = false, false
  end

  function love.load()
    love.window.setTitle(title)
    love.window.setMode(MIN_WIDTH + 2 * MARGIN, 120)
    font = love.graphics.newFont(14)
    local buttonsWidth, buttonsHeight, lines
    buttons, buttonsWidth, buttonsHeight = arrange({ unpack(fields, 6) }, font)
    textWidth, lines = font:getWrap(message, MAX_WIDTH)
    textWidth = math.max(math.ceil(textWidth) + 1, buttonsWidth, MIN_WIDTH)
    local room = select(2, love.window.getDesktopDimensions()) * 0.8 - buttonsHeight - 3 * MARGIN
    textHeight = math.max(math.min(#lines * font:getHeight(), room), font:getHeight())
    for _, button in ipairs(buttons) do
      button.x, button.y = button.x + MARGIN + textWidth - buttonsWidth, button.y + textHeight + 2 * MARGIN
    end
    love.window.setMode(textWidth + 2 * MARGIN, textHeight + buttonsHeight + 3 * MARGIN)
  end

  function love.draw()
    local graphics, hovered = love.graphics, buttonAt(love.mouse.getPosition())
    graphics.clear(0.16, 0.17, 0.25)
    graphics.setColor(accent)
    graphics.rectangle("fill", 0, 0, 6, graphics.getHeight())
    for index, button in ipairs(buttons) do
      graphics.setColor(1, 1, 1, index == hovered and 0.25 or 0.12)
      graphics.rectangle("fill", button.x, button.y, button.width, BUTTON_HEIGHT, 4)
      graphics.setColor(accent)
      if index == selected then graphics.rectangle("line", button.x, button.y, button.width, BUTTON_HEIGHT, 4) end
      graphics.setColor(1, 1, 1)
      graphics.printf(button.label, font, button.x, button.y + 8, button.width, "center")
    end
    graphics.setScissor(MARGIN, MARGIN, textWidth, textHeight)
    graphics.printf(message, font, MARGIN, MARGIN, textWidth)
    graphics.setScissor()
    love.timer.sleep(0.02)
  end

  ---@param key string
  function love.keypressed(key)
    if key == "return" or key == "kpenter" or key == "space" then choose(selected) end
    if key == "escape" then choose(escape) end
    if key == "tab" or key == "right" then selected = selected % #buttons + 1 end
    if key == "left" then selected = (selected - 2) % #buttons + 1 end
  end

  function love.mousereleased(x, y, button)
    if button == 1 then choose(buttonAt(x, y)) end
  end
end
