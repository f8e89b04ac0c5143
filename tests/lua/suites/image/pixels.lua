local t = ...
local newImageData = love.image.newImageData

local FORMATS = {
  "r8", "rg8", "rgba8", "r16", "rg16", "rgba16", "r16f", "rg16f", "rgba16f", "r32f", "rg32f", "rgba32f",
  "rgba4", "rgb5a1", "rgb565", "rgb10a2", "rg11b10f",
}

local function gradient(width, height, format)
  local image = newImageData(width, height, format)
  image:mapPixel(function(x, y) return x / width, y / height, (x + y) / 7, 1 - x / 9 end)
  return image
end

t.test("a new ImageData is transparent black", function()
  local image = newImageData(3.9, "2")
  t.record(image, image:typeOf("Data"), image:getFormat(), image:getSize(), image:getString())
  t.record(image:getWidth(), image:getHeight(), image:getDimensions())
  t.record(image:getPixel(2, 1))
end)

t.test("every format packs and unpacks colours", function()
  for _, format in ipairs(FORMATS) do
    local image = newImageData(5, 1, format)
    image:setPixel(0, 0, 0.1, 0.35, 0.7, 0.9)
    image:setPixel(1, 0, 0.5, 0.5, 0.5, 0.5)
    image:setPixel(2, 0, -3, 2.7, 1000.3)
    image:setPixel(3, 0, { 1, 0, 0.25, 0 })
    image:setPixel(4, 0, 65530, 1e9, 0.001, 1)
    t.record(image:getFormat(), image:getString())
    for x = 0, 4 do t.recordWithin(0, image:getPixel(x, 0)) end
  end
end)

t.test("coordinates round down", function()
  local image = gradient(4, 4)
  image:setPixel(1.9, 2.9, 1, 1, 1)
  t.record(image:getPixel(1, 2))
  t.record(image:getPixel(3.99, 0.5))
  t.fails("out-of-range pixel", image.getPixel, image, -0.5, 0)
  t.fails("out-of-range pixel", image.getPixel, image, 0, 4)
  t.fails("out-of-range pixel", image.setPixel, image, 0 / 0, 0, 1, 1, 1)
  t.fails("number", image.getPixel, image, 0)
  t.fails("number", image.setPixel, image, 0, 0, 1, 1)
end)

t.test("pixels can come from a string or Data", function()
  local image = newImageData(2, 1, "rg8", "\1\2\3\4")
  t.record(image:getPixel(1, 0))
  t.record(newImageData(1, 1, nil, image):getPixel(0, 0))
  t.fails("bytes", newImageData, 2, 2, "rg8", "abc")
end)

t.test("a clone has its own pixels", function()
  local image = gradient(2, 2, "rgba16")
  local clone = image:clone()
  image:setPixel(1, 1, 0, 0, 0, 0)
  t.record(clone:getFormat(), clone:getString(), image:getString())
end)

t.test("pixels written through the pointer are seen", function()
  local image = newImageData(2, 1)
  require("ffi").cast("uint8_t *", image:getFFIPointer())[5] = 51
  t.record(image:getPixel(1, 0))
end)

t.test("mapPixel visits a rectangle row by row", function()
  for _, format in ipairs(FORMATS) do
    local image, seen = gradient(4, 3, format), {}
    image:mapPixel(function(...)
      seen[#seen + 1] = { ... }
      return select(4, ...)
    end, 1.5, 1, 2, 2)
    t.record(seen, image:getString())
  end
end)

t.test("mapPixel needs only the channels that the format has", function()
  local image = newImageData(1, 1, "r8")
  image:mapPixel(function() return 0.2 end)
  t.record(image:getPixel(0, 0))
end)

t.test("mapPixel refuses bad arguments and passes errors on", function()
  local image = gradient(2, 2)
  t.fails("Invalid rectangle dimensions", image.mapPixel, image, print, 1, 0, 2, 2)
  t.fails("function", image.mapPixel, image, 5)
  t.fails("stop here", image.mapPixel, image, function() error("stop here") end)
end)

t.test("long loops give what short ones do", function()
  local image, sum = gradient(200, 200), 0
  for y = 0, image:getHeight() - 1 do
    for x = 0, image:getWidth() - 1 do
      local r, g, b, a = image:getPixel(x, y)
      image:setPixel(x, y, g * 0.7, b * 1.3, a, r)
      sum = sum + image:getPixel(x, y) * (x % 7)
    end
  end
  t.recordWithin(1e-12, sum)
end)

t.test("paste is clipped to both images", function()
  local source = gradient(3, 3, "rg8")
  for _, place in ipairs({ { 0, 0 }, { 2, 3 }, { -1, -2 }, { 1, 0, 1, 1, 2, 1 }, { 0, 0, -1, -1 }, { 9, 0 } }) do
    local target = newImageData(4, 4, "rg8")
    target:paste(source, unpack(place))
    t.record(target:getString())
  end
end)

t.test("paste converts between formats", function()
  local formats = { "rgba8", "rgba16", "rgba16f", "rgba32f", "rg8", "rgb565" }
  for _, from in ipairs(formats) do
    for _, to in ipairs(formats) do
      -- Green equals blue, since LÖVE 11.4 swaps them on some ways to rgba16.
      local source, target = newImageData(1, 1, from), newImageData(1, 1, to)
      source:setPixel(0, 0, 0.8, 0, 0, 0.3)
      target:paste(source, 0, 0)
      t.record(from, to, target:getPixel(0, 0))
    end
  end
end)

t.test("newCubeFaces reads crosses, rows and columns", function()
  for _, size in ipairs({ { 6, 8 }, { 8, 6 }, { 2, 12 }, { 12, 2 } }) do
    for _, face in ipairs({ love.image.newCubeFaces(gradient(size[1], size[2], "rg8")) }) do
      t.record(face:getWidth(), face:getString())
    end
  end
  t.fails("Unknown cubemap image dimensions", love.image.newCubeFaces, gradient(5, 5))
end)

t.test("impossible sizes and formats are refused", function()
  t.fails("Invalid image size", newImageData, 0, 1)
  t.fails("Invalid image size", newImageData, 1, -1)
  t.fails("pixel format", newImageData, 1, 1, "rgb9")
  for _, format in ipairs({ "DXT1", "depth16", "stencil8", "normal", "srgba8", "la8" }) do
    t.fails("Unsupported pixel format", newImageData, 4, 4, format)
  end
end)

t.ours("a huge image is refused", function()
  t.fails("over the limit", newImageData, 16385, 16384)
  t.fails("over the limit", newImageData, 1 / 0, 1 / 0, "rgba32f")
end)

t.ours("mapPixel names the pixel that got no colour", function()
  local image = gradient(2, 2)
  local message = t.fails("pixel (1, 0)", function() image:mapPixel(function(x) return x == 0 and 1, 1, 1 end) end)
  t.check(message:find("pixels.lua", 1, true), message)
end)

t.ours("an image can be pasted onto itself", function()
  local image = newImageData(1, 4, "r8", "abcd")
  image:paste(image, 0, 1)
  image:paste(image, 2 ^ 31, -2 ^ 31, -2 ^ 31, 2 ^ 31, 2 ^ 31, 2 ^ 31)
  t.equal(image:getString(), "aabc")
end)

t.ours("released images and other objects are refused", function()
  local image = gradient(64, 64)
  local function releasing()
    if image:release() then collectgarbage() end
    return 1, 1, 1
  end
  -- The loop for the JIT holds on to the pixels, and the other goes through setPixel.
  if jit.status() then image:mapPixel(releasing) else t.fails("released", image.mapPixel, image, releasing) end
  for _, name in ipairs({ "getPixel", "setPixel", "getWidth", "getHeight", "getDimensions", "mapPixel" }) do
    t.fails("released", image[name], image, 0, 0, 1, 1, 1)
    t.fails("ImageData expected", image[name], io.stdout, 0, 0, 1, 1, 1)
    t.fails("ImageData expected", image[name], setmetatable({}, getmetatable(image)), 0, 0, 1, 1, 1)
  end
end)

t.ours("a NaN of any payload comes back as a number", function()
  local samples = { r16f = "\255\255", r32f = "\255\255\237\255", rgba32f = ("\255"):rep(16) }
  for format, bytes in pairs(samples) do
    local image = love.image.newImageData(1, 1, format, bytes)
    for _ = 1, 200 do
      local red = image:getPixel(0, 0)
      t.equal(type(red) == "number" and red ~= red, true)
    end
    image:mapPixel(function(_, _, red)
      t.equal(type(red), "number")
      return 0, 0, 0, 0
    end)
  end
end)
