-- Two kinds of module: the runtime's, which conf.lua switches on and off, and your own files.
local purse = require("purse") -- purse.lua
local shop = require("shop") -- shop.lua

local BUILT_IN = {
  "audio", "data", "event", "filesystem", "font", "graphics", "image", "joystick", "keyboard",
  "math", "mouse", "physics", "sound", "system", "timer", "touch", "video", "window",
}
local BRIGHT, DIM, GREEN, GOLD = { 0.93, 0.95, 1 }, { 0.45, 0.5, 0.66 }, { 0.35, 0.87, 0.6 }, { 1, 0.8, 0.3 }

local titleFont, textFont = love.graphics.newFont(24), love.graphics.newFont(17)
love.graphics.setBackgroundColor(0.08, 0.09, 0.18)

function love.keypressed(key)
  if key == "e" then purse.add(1) end
  if key == "b" then shop.buy() end
  if key == "escape" then love.event.quit() end
end

local function drawPanel(title, x)
  love.graphics.setColor(0.13, 0.15, 0.27)
  love.graphics.rectangle("fill", x, 30, 435, 480, 16)
  love.graphics.setColor(BRIGHT)
  love.graphics.print(title, titleFont, x + 30, 54)
end

local function drawPurse(label, coins, y)
  love.graphics.setColor(BRIGHT)
  love.graphics.print(label, textFont, 525, y)
  for coin = 1, 10 do
    love.graphics.setColor(coin <= coins and GOLD or { 0.2, 0.23, 0.37 })
    love.graphics.circle("fill", 502 + coin * 38, y + 52, 15, 32)
  end
end

function love.draw()
  drawPanel("Switched in conf.lua", 30)
  for index, name in ipairs(BUILT_IN) do
    local x, y = 68 + math.floor((index - 1) / 9) * 200, 118 + (index - 1) % 9 * 42
    local on = love[name] ~= nil
    love.graphics.setColor(on and GREEN or DIM)
    love.graphics.circle(on and "fill" or "line", x, y + 10, 7, 24)
    love.graphics.setColor(on and BRIGHT or DIM)
    love.graphics.print("love." .. name, textFont, x + 18, y)
  end

  drawPanel("Required twice, shared", 495)
  drawPurse("The purse, as main.lua sees it", purse.coins, 118)
  drawPurse("The purse, as shop.lua sees it", shop.purse.coins, 230)
  love.graphics.setColor(GREEN)
  love.graphics.print("purse == shop.purse is " .. tostring(purse == shop.purse), textFont, 525, 348)
  love.graphics.setColor(BRIGHT)
  love.graphics.print("E: earn a coin in main.lua", textFont, 525, 420)
  love.graphics.print("B: buy something in shop.lua", textFont, 525, 454)
end
