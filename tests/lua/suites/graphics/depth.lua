local t, art, g = ..., require("harness.art"), love.graphics

local FORMAT = { { "VertexPosition", "float", 3 } }

--- A rectangle whose z goes from `left` to `right`.
local function slope(color, x, y, width, height, left, right)
  g.setColor(color)
  g.draw(g.newMesh(FORMAT, {
    { x, y, left }, { x + width, y, right }, { x + width, y + height, right }, { x, y + height, left },
  }))
  g.setColor(1, 1, 1)
end

t.scene("depth comparisons", function()
  art.grid(4, 32, 48, { "equal", "notequal", "less", "lequal", "greater", "gequal", "never", "always" }, function(mode)
    g.setDepthMode("always", true)
    slope(art.BLUE, 2, 2, 28, 44, 0, 0)
    g.setDepthMode(mode, false)
    for row, z in ipairs({ -5, 0, 5 }) do slope(art.YELLOW, 6, row * 14 - 10, 20, 12, z, z) end
  end)
end)

t.scene("surfaces cut through each other", function()
  g.setDepthMode("less", true)
  slope(art.RED, 8, 8, 112, 50, -8, 8)
  slope(art.GREEN, 8, 30, 112, 50, 8, -8)
  art.box(art.BLUE, 0, 40, 128, 10)
  g.draw(art.image(16), 20, 0, 0, 1, 6)
  g.setDepthMode()
  art.box(art.PINK, 100, 0, 6, 96)
end)

t.scene("depth is written only when asked", function()
  g.setDepthMode("less", false)
  slope(art.RED, 8, 8, 40, 60, 5, 5)
  g.setDepthMode("less", true)
  slope(art.GREEN, 70, 8, 40, 60, 5, 5)
  slope(art.BLUE, 0, 40, 128, 40, -5, -5)
end)

t.scene("clear can leave or set the depth", function()
  g.clear(false, false, 0.25)
  g.setScissor(0, 0, 128, 24)
  g.clear(0.2, 0.2, 0.2, 1, true, false)
  g.setScissor(0, 32, 128, 24)
  g.clear(0.2, 0.2, 0.2, 1, true, 0.5)
  g.setScissor(0, 64, 128, 24)
  g.clear(0.2, 0.2, 0.2, 1)
  g.setScissor()
  g.setDepthMode("less", true)
  slope(art.GREEN, 0, 0, 128, 96, 9, -9)
end)

local function depthCanvas(format)
  local depth = g.newCanvas(32, 32, { format = format, readable = true })
  depth:setFilter("nearest")
  art.paint({ depthstencil = depth }, function()
    g.clear()
    g.setDepthMode("less", true)
    slope(art.RED, 2, 2, 28, 20, 9, -9)
  end)
  return depth
end

t.scene("depth canvases can be read", function()
  g.setShader(art.effect("", "vec4(Texel(tex, uv).rrr, 1.0)"))
  art.grid(2, 64, 48, { "depth16", "depth24", "depth32f", "depth24stencil8" }, function(format)
    g.draw(depthCanvas(format), 4, 4, 0, 1.5, 1.25)
  end)
end)

t.scene("depth canvases can be compared against", function()
  local shader = art.effect("#pragma language glsl3\nuniform DepthImage shadows;",
    "vec4(vec3(Texel(shadows, vec3(uv, 0.5))), 0.8)")
  local image = art.image(16)
  art.grid(2, 64, 48, { "less", "greater", "always", "never" }, function(mode)
    local depth = depthCanvas("depth16")
    t.record(depth:getDepthSampleMode())
    depth:setDepthSampleMode(mode)
    t.record(depth:getDepthSampleMode())
    shader:send("shadows", depth)
    g.setShader(shader)
    g.draw(image, 4, 4, 0, 2)
  end)
end)

local function triangles()
  local mesh = g.newMesh({ { 2, 2 }, { 18, 2 }, { 2, 20 }, { 38, 2 }, { 22, 20 }, { 38, 20 } }, "triangles")
  local cases = {}
  for _, winding in ipairs({ "ccw", "cw" }) do
    for _, cull in ipairs({ "none", "back", "front" }) do cases[#cases + 1] = { winding, cull } end
  end
  art.grid(3, 42, 48, cases, function(case)
    g.setFrontFaceWinding(case[1])
    g.setMeshCullMode(case[2])
    g.draw(mesh)
    g.setColor(art.GREEN)
    g.draw(mesh, 40, 22, 0, -1, 0.5)
    g.polygon("fill", 2, 36, 18, 36, 2, 46)
    g.polygon("fill", 38, 36, 22, 46, 38, 46)
  end)
end

t.scene("only meshes are culled", triangles)
t.test("culling on the screen", function() t.screen("culling-on-the-screen", triangles) end)

t.test("misuse of depth is refused", function()
  local depth, color = g.newCanvas(4, 4, { format = "depth16" }), g.newCanvas(4, 4)
  t.record(depth:isReadable(), depth:getFormat())
  t.fails("compare mode", g.setDepthMode, "nearer", true)
  t.fails("cull mode", g.setMeshCullMode, "both")
  t.fails("winding", g.setFrontFaceWinding, "left")
  t.fails("depthstencil", g.setCanvas, depth)
  t.fails("depthstencil", g.setCanvas, { color, depthstencil = g.newCanvas(4, 4) })
  t.fails("same pixel dimensions", g.setCanvas, { g.newCanvas(8, 8), depthstencil = depth })
  t.fails("non-readable", g.draw, depth)
  t.fails("non-readable", depth.newImageData, depth)
  t.fails("readable depth", color.setDepthSampleMode, color, "less")
  local readable = depthCanvas("depth16")
  t.fails("depth/stencil", readable.newImageData, readable)
  local plain = art.effect("uniform Image map;", "Texel(map, uv)")
  local shadow = art.effect("#pragma language glsl3\nuniform DepthImage map;", "vec4(Texel(map, vec3(uv, 0.5)))")
  t.fails("non-readable", plain.send, plain, "map", depth)
  t.fails("depth comparison", shadow.send, shadow, "map", readable)
  readable:setDepthSampleMode("less")
  t.fails("depth comparison", plain.send, plain, "map", readable)
  readable:setDepthSampleMode()
  t.record(readable:getDepthSampleMode())
  t.check(art.stillDraws())
end)
