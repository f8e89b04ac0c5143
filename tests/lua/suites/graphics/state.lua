local t, art, g = ..., require("harness.art"), love.graphics

local GETTERS = {
  "getColor", "getBackgroundColor", "getBlendMode", "getLineWidth", "getLineStyle", "getLineJoin", "getPointSize",
  "getScissor", "getStencilTest", "getDepthMode", "getMeshCullMode", "getFrontFaceWinding", "getColorMask",
  "isWireframe", "getDefaultFilter", "getDefaultMipmapFilter", "getShader", "getCanvas",
}

local function recordState()
  for _, getter in ipairs(GETTERS) do t.record(getter, g[getter]()) end
  t.record(g.getFont():getHeight(), g.transformPoint(0, 0))
end

local function changeEverything()
  g.setColor(0.1, 0.2, 0.3, 0.4)
  g.setBackgroundColor(0.5, 0.6, 0.7)
  g.setBlendMode("add", "premultiplied")
  g.setLineWidth(3)
  g.setLineStyle("rough")
  g.setLineJoin("none")
  g.setPointSize(4)
  g.setCanvas({ g.newCanvas(8, 8), stencil = true, depth = true })
  g.setScissor(1, 2, 3, 4)
  g.setStencilTest("greater", 2)
  g.setDepthMode("lequal", true)
  g.setMeshCullMode("back")
  g.setFrontFaceWinding("cw")
  g.setColorMask(true, false, true, false)
  g.setWireframe(true)
  g.setDefaultFilter("nearest", "linear", 2)
  g.setDefaultMipmapFilter("nearest", 0.5)
  g.setShader(art.effect("", "color"))
  g.setNewFont(20)
  g.translate(5, 6)
end

t.test("the defaults", recordState)

t.test("a plain push keeps only the transform", function()
  g.push()
  changeEverything()
  g.pop()
  recordState()
end)

t.test("push all keeps everything", function()
  g.push("all")
  changeEverything()
  g.pop()
  recordState()
end)

t.test("reset restores the defaults and leaves the stack", function()
  g.push()
  changeEverything()
  g.reset()
  recordState()
  t.record(g.getStackDepth())
end)

t.test("pop brings back the same objects", function()
  local font, shader, canvas = g.newFont(9), art.effect("", "color"), g.newCanvas(4, 4)
  g.setFont(font)
  g.setShader(shader)
  g.setCanvas(canvas)
  g.push("all")
  g.push()
  g.reset()
  g.pop()
  g.pop()
  t.equal({ g.getFont(), g.getShader(), g.getCanvas() }, { font, shader, canvas })
end)

t.test("the stack has two ends", function()
  t.fails("more pops than pushes", g.pop)
  t.fails("stack type", g.push, "some")
  t.fails("more pushes than pops", function()
    for _ = 1, 100000 do g.push() end
  end)
  t.record(g.getStackDepth())
end)

t.test("the forms of a colour", function()
  for _, color in ipairs({ { 0.1, 0.2, 0.3 }, { { 0.1, 0.2, 0.3 } }, { { 1, 0, 1, 0.5 } }, { 255, -1, "0.5", 2 } }) do
    g.setColor(unpack(color))
    g.setBackgroundColor(unpack(color))
    t.record({ g.getColor() }, { g.getBackgroundColor() })
  end
  t.fails("number expected", g.setColor, 1, 1)
  t.fails("number expected", g.setColor, { 1, 1 })
  t.fails("number expected", g.setBackgroundColor)
end)

t.scene("colours outside the range", function()
  local image = art.image(16)
  art.grid(4, 32, 32, { { 255, 128, 0 }, { 2, 2, 2, 0.5 }, { -1, 1, 0.5 }, { 1, 1, 1, 255 } }, function(color)
    g.setColor(color)
    g.rectangle("fill", 2, 2, 28, 28)
    g.draw(image, 0, 32, 0, 2)
    g.print("Ab", 4, 70)
  end)
end)

t.test("the device describes itself", function()
  t.record(g.isActive(), g.isCreated(), g.isGammaCorrect())
  local function kinds(answers)
    for key, value in pairs(answers) do answers[key] = type(value) end
    return answers
  end
  t.record(kinds({ g.getRendererInfo() }))
  t.record(kinds(g.getSupported()))
  t.record(kinds(g.getSystemLimits()))
  t.record(kinds(g.getTextureTypes()))
  t.record(kinds(g.getCanvasFormats()))
  t.record(kinds(g.getImageFormats()))
  t.record(kinds(g.getStats()))
  for _, getter in ipairs({ "getSupported", "getSystemLimits", "getTextureTypes", "getCanvasFormats", "getStats" }) do
    local given = {}
    t.check(g[getter](given) == given and next(given), getter .. " fills the table that it is given")
  end
end)

t.ours("the limits are true", function()
  local limits = g.getSystemLimits()
  t.equal(g.newCanvas(limits.texturesize, 1):getWidth(), limits.texturesize)
  t.fails("too large", g.newCanvas, limits.texturesize + 1, 1)
  t.fails("too large", g.newImage, love.image.newImageData(limits.texturesize + 1, 1))
  t.fails("too large", g.newCanvas, 1, 1, limits.texturelayers + 1)
  local canvases = {}
  for index = 1, limits.multicanvas do canvases[index] = g.newCanvas(2, 2, { format = "r8" }) end
  art.paint(canvases, function() g.clear(1, 0, 0, 1) end)
  t.equal(canvases[#canvases]:newImageData():getPixel(0, 0), 1)
  canvases[#canvases + 1] = g.newCanvas(2, 2, { format = "r8" })
  t.fails("simultaneously", g.setCanvas, canvases)
  t.check(art.stillDraws())
end)

t.ours("the format tables are true", function()
  for _, readable in ipairs({ true, false }) do
    for format, supported in pairs(g.getCanvasFormats(readable)) do
      local made = pcall(g.newCanvas, 4, 4, { format = format, readable = readable })
      t.equal({ format, readable, made }, { format, readable, supported })
    end
  end
  for format, supported in pairs(g.getImageFormats()) do
    local uncompressed, pixels = pcall(love.image.newImageData, 4, 4, format)
    if uncompressed then t.equal({ format, (pcall(g.newImage, pixels)) }, { format, supported }) end
  end
  t.check(art.stillDraws())
end)

t.ours("statistics count objects and the work of one frame", function()
  collectgarbage()
  collectgarbage()
  g.present()
  local before = g.getStats()
  t.equal({ before.drawcalls, before.canvasswitches }, { 0, 0 })
  local image, canvas, font = art.image(64), g.newCanvas(64, 64), g.newFont(11)
  canvas:renderTo(function()
    for x = 1, 50 do g.draw(image, x, 0) end
    g.flushBatch()
  end)
  local during = g.getStats()
  t.check(during.images > before.images and during.texturememory >= before.texturememory + 64 * 64 * 4)
  t.equal({ during.canvases - before.canvases, during.fonts - before.fonts }, { 1, 1 })
  t.check(during.drawcalls >= 1 and during.drawcalls < 5 and during.drawcallsbatched >= 45)
  t.check(during.canvasswitches >= 1)
  for _, object in ipairs({ image, canvas, font }) do object:release() end
  g.present()
  local after = g.getStats()
  t.equal({ after.drawcalls, after.canvases, after.fonts }, { 0, before.canvases, before.fonts })
end)
