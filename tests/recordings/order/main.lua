-- What it draws and prints depends on the order of `pairs`, and it uses each kind of argument that a digest knows.
local g = love.graphics
local heights = { ant = 0, bee = 0, cat = 0, dog = 0, eel = 0, fox = 0, [10] = 0, [2.5] = 0 }
local pixels = love.image.newImageData(2, 2)
pixels:setPixel(0, 0, 1, 0, 0, 1)
local image, canvas, frames = g.newImage(pixels, { mipmaps = true, linear = false }), g.newCanvas(8, 8), 0
love.filesystem.write("shader", "vec4 effect(vec4 c, Image t, vec2 u, vec2 p) {\r\n return c; }")
local shader, quad = g.newShader("shader"), g.newQuad(0, 0, 1, 1, 2, 2)

function love.draw()
  frames = frames + 1
  for name in pairs(heights) do
    heights[name] = heights[name] + love.math.random(9)
    g.print({ { 1, 0, 0 }, name }, 0, heights[name])
    io.write(name, "=", heights[name], frames % 2 == 0 and "\n" or " ")
  end
  heights["frame " .. frames], heights.bee = 0, nil
  g.setCanvas({ canvas, stencil = true })
  quad:setViewport(frames % 2, 0, 1, 1)
  g.draw(image, quad, love.math.newTransform(frames, 2))
  g.setCanvas()
  g.setShader(shader)
  g.draw(g.newImage(canvas:newImageData()), 0, 3, nil, 2)
  g.setShader()
end
