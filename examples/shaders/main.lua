-- A shader is a small program that the graphics card runs for every pixel. See the .glsl files.
-- One makes the lake. The others change the whole picture, which is first drawn to a Canvas.

local mountains = love.graphics.newImage("mountains.png")
local water = love.graphics.newShader("water.glsl")
local canvas = love.graphics.newCanvas() -- an image that can be drawn on, as large as the window
local font = love.graphics.newFont(17)

local effects = {
  { name = "Lens", shader = love.graphics.newShader("lens.glsl") },
  { name = "Night", shader = love.graphics.newShader("night.glsl") },
  { name = "Handheld", shader = love.graphics.newShader("handheld.glsl") },
  { name = "None" },
}
local chosen = effects[1]
local time, mouse = 0, { 642, 340 }

function love.update(dt)
  time = time + dt
end

function love.mousemoved(x, y)
  mouse = { x, y }
end

function love.keypressed(key)
  chosen = effects[tonumber(key)] or chosen
  if key == "escape" then love.event.quit() end
end

local function drawLandscape()
  love.graphics.setColor(1, 1, 1)
  love.graphics.draw(mountains)

  -- The same image again, flipped and squashed by a negative scale.
  water:send("time", time)
  love.graphics.setShader(water)
  love.graphics.draw(mountains, 0, 540, 0, 1, -160 / mountains:getHeight())
  love.graphics.setShader()
end

function love.draw()
  canvas:renderTo(drawLandscape)

  -- Sending a value that a shader does not use is an error, so ask first.
  local shader = chosen.shader
  if shader and shader:hasUniform("time") then shader:send("time", time) end
  if shader and shader:hasUniform("mouse") then shader:send("mouse", mouse) end
  love.graphics.setShader(shader)
  love.graphics.draw(canvas)
  love.graphics.setShader()

  for number, effect in ipairs(effects) do
    local x = 20 + (number - 1) * 150
    love.graphics.setColor(effect == chosen and { 0.85, 0.3, 0.28 } or { 0.05, 0.1, 0.25, 0.5 })
    love.graphics.rectangle("fill", x, 20, 140, 36, 18)
    love.graphics.setColor(1, 1, 1)
    love.graphics.printf(number .. "  " .. effect.name, font, x, 28, 140, "center")
  end
end
