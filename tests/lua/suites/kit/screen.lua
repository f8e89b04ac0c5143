local t = ...
local kit = require("harness.kit")
local pictures = require("harness.pictures")
local screen = kit.screen

--- The window is 320 by 240.
local function shown(scene)
  local stage = kit.Stage()
  stage:switch(scene)
  local picture = pictures.onScreen(function() stage:draw() end)
  return function(x, y) return { picture:getPixel(x, y) } end
end

local RED, WHITE, BLUE = { 1, 0, 0, 1 }, { 1, 1, 1, 1 }, { 0, 0, 1, 1 }

--- Red all over and beyond, with a white square of half a unit, and one of a unit.
local function marks()
  love.graphics.rectangle("fill", 10, 10, 1, 1)
  love.graphics.rectangle("fill", 20, 10, 0.4, 0.4)
end

local Marked = kit.Scene:extend({ draw = marks })

function Marked.drawBackground()
  love.graphics.setColor(RED)
  love.graphics.rectangle("fill", -999, -999, 9999, 9999)
end

t.test("a letterbox fills the window as far as it can, and is drawn finely", function()
  screen.set({ width = 100, height = 50, color = { 0, 0, 1 } })
  local at = shown(Marked())
  t.equal({ at(0, 39), at(0, 40), at(319, 199), at(319, 200) }, { BLUE, RED, RED, BLUE })
  t.equal({ at(31, 72), at(32, 72), at(34, 74), at(35, 74), at(64, 72) }, { RED, WHITE, WHITE, RED, WHITE })
  t.equal({ screen.getScale(), screen.toGame(160, 120) }, { 3.2, 50, 25 }, 1e-9)
  t.equal(kit.assets.font(10):getDPIScale(), 4)
end)

t.test("pixels are scaled by a whole number, unless the window is too small", function()
  screen.set({ width = 100, height = 50, fit = "pixel", color = { 0, 0, 1 } })
  local at = shown(Marked())
  t.equal({ at(9, 45), at(10, 44), at(10, 45), at(309, 194), at(310, 194) }, { BLUE, BLUE, RED, RED, BLUE })
  t.equal({ at(39, 75), at(40, 75), at(42, 77), at(43, 77), at(70, 75) }, { RED, WHITE, WHITE, RED, RED })
  t.equal({ (love.graphics.getDefaultFilter()), screen.toWindow(10, 10) }, { "nearest", 40, 75 })
  screen.set({ width = 640, height = 360, fit = "pixel" })
  t.equal({ screen.getScale(), screen.toWindow(640, 360) }, { 0.5, 320, 210 })
end)

t.test("the mouse, fingers and the camera are in the game's units, also at high DPI", function()
  screen.set({ width = 100, height = 50, fit = "pixel" })
  local seen, stage = {}, kit.Stage()
  local function note(_, ...) seen[#seen + 1] = { ... } end
  stage:switch(kit.Scene({ mousepressed = note, mousemoved = note, touchmoved = note }))
  stage:handle("mousepressed", 40, 75, 1, false, 1)
  stage:handle("mousemoved", 10, 45, 6, -3, false)
  stage:handle("touchmoved", "finger", 310, 195, 3, 3, 0.5)
  t.equal(seen, { { 10, 10, 1, false, 1 }, { 0, 0, 2, -1, false }, { "finger", 100, 50, 1, 1, 0.5 } })
  t.equal({ stage.scene.camera:getView() }, { 0, 0, 100, 50 })

  local getPixelDimensions = love.graphics.getPixelDimensions
  function love.graphics.getPixelDimensions() return 480, 360 end
  local scale, x, y = screen.getScale(), screen.toGame(160, 120)
  love.graphics.getPixelDimensions = getPixelDimensions
  t.equal({ scale * 1.5, x, y }, { 4, 50, 25 }, 1e-9)
end)

t.test("a camera that was never moved stays at rest when the size changes", function()
  screen.set()
  local still, moved, scrolled = kit.Camera(), kit.Camera({ x = 160, y = 120 }), kit.Camera()
  scrolled.x = 500
  screen.set({ width = 100, height = 50 })
  t.equal({ { still:toScreen(0, 0) }, { moved:toScreen(160, 120) }, { scrolled:toScreen(500, 0) } },
    { { 0, 0 }, { 50, 25 }, { 50, 0 } })
  screen.set()
  still:update(0)
  t.equal({ still.x, still.y, screen.getSize() }, { 160, 120, 320, 240 })
end)

t.test("a game can attach it, and use stencils and its own Canvases", function()
  screen.set({ width = 160, height = 120 })
  local own, stage = love.graphics.newCanvas(4, 4), kit.Stage()
  stage:switch(Marked())
  local picture = pictures.onScreen(function()
    screen.attach()
    stage:draw()
    own:renderTo(function() love.graphics.clear(BLUE) end)
    if love.graphics.setStencilMode then
      love.graphics.setStencilMode("test", 0)
    else
      love.graphics.setStencilTest("equal", 0)
    end
    love.graphics.draw(own, 100, 100)
    love.graphics[love.graphics.setStencilMode and "setStencilMode" or "setStencilTest"]()
    screen.detach()
  end)
  t.equal({ { picture:getPixel(21, 21) }, { picture:getPixel(204, 204) } }, { WHITE, BLUE })
  screen.attach()
  t.fails("cannot be set while it is being drawn on", screen.set)
  love.graphics.setCanvas()
  t.fails("setCanvas() leaves it", screen.detach)
  t.fails("Unknown fit 'pixels'", screen.set, { width = 1, height = 1, fit = "pixels" })
  t.fails("height must be a whole number", screen.set, { width = 1 })
  screen.set()
end)

t.test("a stage draws on the game's own Canvas inside it, and a shader covers the whole picture", function()
  screen.set({ width = 160, height = 120 })
  local own, stage = love.graphics.newCanvas(160, 120), kit.Stage()
  local swap = love.graphics.newShader("vec4 effect(vec4 c, Image i, vec2 a, vec2 b) { return Texel(i, a).bgra; }")
  stage:switch(Marked())
  local picture = pictures.onScreen(function()
    screen.attach()
    own:renderTo(function() stage:draw() end)
    love.graphics.draw(own, 80, 0)
    screen.detach(swap)
  end)
  t.equal({ { picture:getPixel(300, 200) }, love.graphics.getCanvas() == nil, love.graphics.getShader() == nil },
    { BLUE, true, true })
  screen.set()
  t.fails("needs a fixed size", screen.detach, swap)
end)

t.test("in a letterbox the camera moves by the window's pixels, and otherwise by the game's", function()
  local camera = kit.Camera({ x = 100.3, y = 30 })
  screen.set({ width = 80, height = 60 })
  t.equal(camera:toScreen(100.3, 30), 40.05, 1e-9)
  screen.set({ width = 80, height = 60, fit = "pixel" })
  t.equal(camera:toScreen(100.3, 30), 40.3, 1e-9)
  screen.set()
end)

t.test("a letterbox's fonts keep their thin strokes in a game of sharp pixels", function()
  love.graphics.setDefaultFilter("nearest", "nearest")
  screen.set({ width = 100, height = 50 })
  t.equal((kit.assets.font(17):getFilter()), "linear")
  screen.set({ width = 100, height = 50, fit = "pixel" })
  t.equal((kit.assets.font(17):getFilter()), "nearest")
  screen.set()
end)
