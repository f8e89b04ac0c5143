-- Textures of floats, which OpenGL has without listing an extension.
local t, g = ..., love.graphics
local art = require("harness.art")

local function stretched(texture)
  return art.render(8, 1, function()
    g.setBlendMode("replace", "premultiplied")
    g.draw(texture, 0, 0, 0, 4, 1)
  end, { format = "rgba16f" })
end

for _, format in ipairs({ "r16f", "rgba16f", "r32f", "rg32f", "rgba32f", "rg11b10f" }) do
  -- Drivers may round either way, and the packed format keeps only five or six bits.
  local tolerance = format == "rg11b10f" and 0.02 or 0.002

  t.test(format .. " Canvases are blended, filtered and read", function()
    for _, settings in ipairs({ { format = format }, { format = format, msaa = 4 } }) do
      local canvas = art.paint(g.newCanvas(2, 2, settings), function()
        g.setBlendMode("add")
        for _ = 1, 3 do art.box({ 1, 0.6, 0.2 }, 0, 0, 1, 2) end
      end)
      t.recordWithin(tolerance, g.getCanvasFormats()[format], canvas:newImageData():getPixel(0, 0))
      t.recordWithin(tolerance, stretched(canvas):getPixel(3, 0))
    end
  end)

  t.test(format .. " Images are filtered and get mipmaps", function()
    local image = g.newImage(art.pixels(2, 2, function(x) return x * 4, 1 - x, 0.5, 1 end, format), { mipmaps = true })
    t.recordWithin(tolerance, stretched(image):getPixel(3, 0))
    local small = art.render(1, 1, function() g.draw(image, 0, 0, 0, 0.5) end, { format = "rgba16f" })
    t.recordWithin(tolerance, small:getPixel(0, 0))
  end)
end
