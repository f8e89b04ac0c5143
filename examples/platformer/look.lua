-- Drawing that several scenes share.
local kit = require("kit")

local look = {}

local function drawBand(name, shift, y)
  local image, x = kit.assets.image(name), -math.floor(shift % 1280)
  love.graphics.draw(image, x, y)
  love.graphics.draw(image, x + 1280, y)
end

-- Far things slide by more slowly than near ones, which makes the world look deep.
function look.landscape(scroll)
  love.graphics.draw(kit.assets.image("sky"))
  drawBand("mountains", scroll * 0.1, 300)
  drawBand("forest", scroll * 0.3, 420)
end

-- Centred text with a shadow.
function look.text(text, size, y)
  love.graphics.setFont(kit.assets.font(size))
  love.graphics.setColor(0.1, 0.2, 0.4, 0.6)
  love.graphics.printf(text, 0, y + math.ceil(size / 24), 1280, "center")
  love.graphics.setColor(1, 1, 1)
  love.graphics.printf(text, 0, y, 1280, "center")
end

function look.panel(x, y, width, height)
  love.graphics.setColor(0.08, 0.14, 0.3, 0.7)
  love.graphics.rectangle("fill", x, y, width, height, 16)
  love.graphics.setColor(1, 1, 1)
end

return look
