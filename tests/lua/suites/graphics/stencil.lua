local t, art, g = ..., require("harness.art"), love.graphics

local COMPARISONS = { "equal", "notequal", "less", "lequal", "greater", "gequal", "never", "always" }

local function block(x, y, width, height)
  return function() g.rectangle("fill", x, y, width, height) end
end

--- Paints each pixel in a colour that stands for its stencil value.
local function showValues()
  for index, value in ipairs({ 0, 1, 2, 7, 254, 255 }) do
    g.setStencilTest("equal", value)
    art.box(art.COLORS[index], 0, 0, 128)
  end
end

t.scene("stencil comparisons", function()
  art.grid(4, 32, 48, COMPARISONS, function(comparison)
    for value = 1, 3 do g.stencil(block(2, value * 14 - 12, 28, 14), "replace", value, true) end
    g.setStencilTest(comparison, 2)
    art.box(art.GREEN, 2, 2, 28, 42)
  end)
end)

t.scene("stencil actions", function()
  for row, value in ipairs({ 0, 1, 255 }) do g.stencil(block(0, row * 32 - 32, 128, 32), "replace", value, true) end
  local actions = { "replace", "increment", "decrement", "incrementwrap", "decrementwrap", "invert" }
  art.grid(6, 21, 0, actions, function(action) g.stencil(block(4, 4, 14, 88), action, 7, true) end)
  showValues()
end)

t.scene("stencil clears old values unless told otherwise", function()
  g.stencil(block(0, 0, 64, 96))
  g.stencil(block(8, 8, 30, 30), "replace", 2)
  g.stencil(block(20, 20, 30, 30), "increment", 1, true)
  g.setScissor(64, 0, 64, 48)
  g.stencil(block(80, 20, 30, 60), "replace", 255, 7)
  g.setScissor()
  showValues()
end)

t.scene("clear can leave or set the stencil", function()
  g.stencil(block(8, 8, 112, 80))
  g.clear(0, 0, 0, 1, false)
  g.setScissor(0, 0, 40, 40)
  g.clear(0, 0, 0, 1)
  g.setScissor(50, 0, 30, 40)
  g.clear(0, 0, 0, 1, 7)
  g.setScissor(90, 0, 38, 40)
  g.clear(false, 2, false)
  g.setScissor()
  showValues()
end)

t.scene("transparent pixels mark the stencil unless discarded", function()
  local ring = g.newImage(art.pixels(8, 8, function(x, y) return 1, 1, 1, (x % 7 == 0 or y % 7 == 0) and 1 or 0 end))
  ring:setFilter("nearest")
  g.stencil(function()
    g.draw(ring, 8, 8, 0, 5)
    g.circle("line", 30, 72, 15)
    g.print("Hi", 70, 60, 0, 2)
    g.setShader(g.newShader([[
      vec4 effect(vec4 color, Image tex, vec2 uv, vec2 xy) {
        if (Texel(tex, uv).a == 0.0) discard;
        return vec4(1.0);
      }]]))
    g.draw(ring, 70, 8, 0, 5)
    g.setShader()
  end)
  showValues()
end)

t.scene("the test and colour mask come back after stencil", function()
  g.setStencilTest("equal", 1)
  g.setColorMask(true, true, false, true)
  g.stencil(function() g.circle("fill", 64, 48, 40) end)
  g.draw(art.image(16), 0, 0, 0, 8, 6)
  g.setStencilTest()
  g.rectangle("fill", 0, 0, 10, 10)
end)

t.scene("colour can be written while stencilling", function()
  g.stencil(function()
    g.setColorMask(true, true, true, true)
    art.box(art.RED, 8, 8, 60)
  end)
  g.setStencilTest("equal", 0)
  art.box(art.BLUE, 40, 40, 50)
end)

t.scene("a stencil Canvas is shared by targets and outlasts them", function()
  local mask = g.newCanvas(64, 64, { format = "stencil8" })
  local first, second = g.newCanvas(64, 64), g.newCanvas(64, 64)
  art.paint({ first, depthstencil = mask }, function() g.stencil(function() g.circle("fill", 32, 32, 24) end) end)
  for index, canvas in ipairs({ first, second }) do
    art.paint({ canvas, depthstencil = mask }, function()
      g.setStencilTest("equal", index - 1)
      art.box(art.COLORS[index], 0, 0, 64)
    end)
    g.draw(canvas, index * 64 - 64, 16)
  end
end)

t.scene("the stencil outlasts a visit to another canvas", function()
  local other = g.newCanvas(16, 16)
  g.stencil(function() g.circle("fill", 64, 48, 40) end)
  art.paint(other, function() g.clear(1, 0.5, 0, 1) end)
  g.setStencilTest("greater", 0)
  g.draw(other, 0, 0, 0, 5)
end)

t.test("misuse of the stencil is refused", function()
  t.fails("compare mode", g.setStencilTest, "same", 1)
  t.fails("action", g.stencil, block(0, 0, 1, 1), "zero")
  t.fails("function expected", g.stencil)
  g.setCanvas(g.newCanvas(4, 4))
  t.fails("stencil=true", g.stencil, block(0, 0, 1, 1))
  t.check(art.stillDraws())
end)

t.ours("an error in the stencil function ends the stencilling", function()
  local canvas = g.newCanvas(4, 4)
  art.paint({ canvas, stencil = true }, function()
    t.fails("on purpose", g.stencil, function() error("on purpose") end)
    art.box({ 1, 0, 0 }, 0, 0, 4)
  end)
  t.equal({ canvas:newImageData():getPixel(1, 1) }, { 1, 0, 0, 1 })
end)
