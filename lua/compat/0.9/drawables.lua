-- 0.9: Meshes, SpriteBatches and ParticleSystems. Colours of their own replace the current one.
local layers = ...
local type, getmetatable, ipairs = type, getmetatable, ipairs
local arguments, byte = layers.color.arguments, layers.color.byte

--- A Mesh could change its number of vertices. It then passes everything on to a new one.
local successors = layers.notes()

--- The Meshes and SpriteBatches that are drawn in their own colours.
local isColored = layers.notes()

local MESH_METHODS = {
  "getVertex", "setVertex", "getVertexCount", "getVertexMap", "setVertexMap", "getTexture", "setTexture",
  "getDrawMode", "setDrawMode", "getDrawRange", "setDrawRange",
}

---@param vertices table
---@return boolean
local function hasColors(vertices)
  for _, vertex in ipairs(vertices) do
    for index = 5, 8 do
      if (vertex[index] or 255) ~= 255 then return true end
    end
  end
  return false
end

---@param graphics any
local function patchMesh(graphics)
  local Mesh, newMesh = layers.class("Mesh"), graphics.newMesh
  local newer = layers.copy(Mesh)
  local function current(mesh) return successors[mesh] or mesh end

  for _, name in ipairs(MESH_METHODS) do
    Mesh[name] = function(self, ...) return newer[name](current(self), ...) end
  end

  local function setVertexColors(mesh, enabled)
    newer.setAttributeEnabled(current(mesh), "VertexColor", enabled)
    isColored[mesh] = not not enabled
  end

  Mesh.setVertexColors = setVertexColors

  function Mesh:hasVertexColors()
    return newer.isAttributeEnabled(current(self), "VertexColor")
  end

  function graphics.newMesh(vertices, texture, mode)
    local mesh = newMesh(vertices, mode)
    for index = 1, type(vertices) == "number" and vertices or 0 do newer.setVertex(mesh, index, 0, 0) end
    newer.setTexture(mesh, texture)
    setVertexColors(mesh, type(vertices) == "table" and hasColors(vertices))
    return mesh
  end

  function Mesh:getVertexMap()
    return newer.getVertexMap(current(self)) or {}
  end

  function Mesh:getVertices()
    local vertices, mesh = {}, current(self)
    for index = 1, newer.getVertexCount(mesh) do vertices[index] = { newer.getVertex(mesh, index) } end
    return vertices
  end

  function Mesh:setVertices(vertices)
    local old = current(self)
    if type(vertices) ~= "table" or #vertices == newer.getVertexCount(old) then
      return newer.setVertices(old, vertices)
    end
    local mesh = newMesh(vertices, newer.getDrawMode(old))
    newer.setTexture(mesh, (newer.getTexture(old)))
    newer.setDrawRange(mesh, newer.getDrawRange(old))
    -- A map that names a vertex which is gone is dropped.
    pcall(newer.setVertexMap, mesh, newer.getVertexMap(old))
    successors[self] = mesh
    setVertexColors(self, isColored[self])
  end
end

---@param SpriteBatch any
local function patchSpriteBatch(SpriteBatch)
  local add, set, setColor = SpriteBatch.add, SpriteBatch.set, SpriteBatch.setColor
  SpriteBatch.bind, SpriteBatch.unbind = SpriteBatch.flush, SpriteBatch.flush

  -- Sprites were counted from 0.
  function SpriteBatch:add(a, b, c, d, e, f, g, h, i, j)
    return add(self, a, b, c, d, e, f, g, h, i, j) - 1
  end

  function SpriteBatch:set(index, ...)
    return set(self, type(index) == "number" and index + 1 or index, ...)
  end

  function SpriteBatch:setColor(red, green, blue, alpha)
    setColor(self, red, green, blue, alpha)
    isColored[self] = red ~= nil
  end
end

return { ["love.graphics"] = function(graphics)
  local Image, ParticleSystem, draw = layers.class("Image"), layers.class("ParticleSystem"), graphics.draw
  local getColor, setColor = layers.modern.graphics.getColor, layers.modern.graphics.setColor
  patchMesh(graphics)
  patchSpriteBatch(layers.class("SpriteBatch"))

  local setColors = ParticleSystem.setColors
  function ParticleSystem:setColors(...)
    return setColors(self, arguments(byte, ...))
  end

  local newParticleSystem = graphics.newParticleSystem
  function graphics.newParticleSystem(texture, size)
    local particles = newParticleSystem(texture, size)
    -- The offset did not follow a new texture or Quads.
    particles:setOffset(particles:getOffset())
    particles:setPosition(1, 1)
    return particles
  end

  for _, name in ipairs({ "Mesh", "SpriteBatch", "ParticleSystem" }) do
    local class = layers.class(name)
    class.setImage, class.getImage = class.setTexture, class.getTexture
  end

  function graphics.draw(drawable, a, b, c, d, e, f, g, h, i, j)
    local class = getmetatable(drawable)
    if class == Image then return draw(drawable, a, b, c, d, e, f, g, h, i, j) end
    local shown = successors[drawable] or drawable
    if class ~= ParticleSystem and not isColored[drawable] then return draw(shown, a, b, c, d, e, f, g, h, i, j) end
    local red, green, blue, alpha = getColor()
    setColor(1, 1, 1, 1)
    draw(shown, a, b, c, d, e, f, g, h, i, j)
    setColor(red, green, blue, alpha)
  end
end }
