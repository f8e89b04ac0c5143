-- 0.10: a Mesh's bytes go from 0 to 255, and a SpriteBatch does not grow.
local layers = ...
local native, type, unpack, ipairs, tonumber, floor = layers.native, type, unpack, ipairs, tonumber, math.floor
local byte = layers.color.byte

--- Which numbers of a vertex, or of one attribute, are bytes.
---@class runtime.Layout
---@field count integer
---@field bytes integer[]

---@param format table
---@return runtime.Layout
local function layoutOf(format)
  local layout = { count = 0, bytes = {} }
  for _, attribute in ipairs(format) do
    for _ = 1, type(attribute) == "table" and math.min(tonumber(attribute[3]) or 0, 4) or 0 do
      layout.count = layout.count + 1
      if attribute[2] == "byte" then table.insert(layout.bytes, layout.count) end
    end
  end
  return layout
end

local STANDARD = layoutOf({ { "", "float", 4 }, { "", "byte", 4 } })

--- Copies a vertex into `copy`, on the scale of 11.
---@param layout runtime.Layout
---@param copy table
---@return any
local function convert(layout, vertex, copy)
  if type(vertex) ~= "table" then return vertex end
  for index = 1, layout.count do copy[index] = vertex[index] end
  for _, index in ipairs(layout.bytes) do
    local value = byte(copy[index])
    -- The half keeps rounding from ending up at the byte below.
    copy[index] = type(value) == "number" and (value + 0.5) / 255 or value
  end
  return copy
end

--- Tables that are used again, since games replace all their vertices in every frame.
local spareVertices = setmetatable({}, { __mode = "v" })

---@param layout runtime.Layout
---@return any
local function convertAll(layout, vertices)
  if type(vertices) ~= "table" or #layout.bytes == 0 then return vertices end
  local copies = {}
  for index = 1, #vertices do
    local spare = spareVertices[index] or {}
    spareVertices[index], copies[index] = spare, convert(layout, vertices[index], spare)
  end
  return copies
end

---@param layout runtime.Layout
---@return number ...
local function asBytes(layout, ...)
  local values = { ... } ---@type any
  for _, index in ipairs(layout.bytes) do values[index] = floor(values[index] * 255 + 0.5) end
  return unpack(values)
end

---@param graphics any
local function patchMesh(graphics)
  local Mesh, newMesh = layers.class("Mesh"), graphics.newMesh
  local modern = layers.copy(Mesh)
  local layouts = layers.notes(function(mesh) return layoutOf(modern.getVertexFormat(mesh)) end)
  local function attributeLayout(mesh, index) return layoutOf({ modern.getVertexFormat(mesh)[index] }) end
  local function oneVertex(layout, first, ...)
    return convert(layout, type(first) == "table" and first or { first, ... }, {})
  end

  function graphics.newMesh(first, second, ...)
    if type(first) == "table" and second ~= nil and type(second) ~= "string" then
      return newMesh(first, convertAll(layoutOf(first), second), ...)
    end
    return newMesh(convertAll(STANDARD, first), second, ...)
  end

  function Mesh:setVertices(vertices, start)
    return modern.setVertices(self, convertAll(layouts[self], vertices), start)
  end

  function Mesh:setVertex(index, ...)
    return modern.setVertex(self, index, oneVertex(layouts[self], ...))
  end

  function Mesh:getVertex(index)
    return asBytes(layouts[self], modern.getVertex(self, index))
  end

  function Mesh:setVertexAttribute(index, attribute, ...)
    return modern.setVertexAttribute(self, index, attribute, oneVertex(attributeLayout(self, attribute), ...))
  end

  function Mesh:getVertexAttribute(index, attribute)
    return asBytes(attributeLayout(self, attribute), modern.getVertexAttribute(self, index, attribute))
  end

  function Mesh:setDrawRange(first, last)
    return modern.setDrawRange(self, first, tonumber(first) and tonumber(last) and last - first + 1 or last)
  end

  function Mesh:getDrawRange()
    local first, count = modern.getDrawRange(self)
    if first then return first, first + count - 1 end
  end
end

---@param graphics any
local function patchSpriteBatch(graphics)
  local SpriteBatch, newSpriteBatch, resize = layers.class("SpriteBatch"), graphics.newSpriteBatch, native.resizeBatch
  local add, set, getBufferSize, sizes = SpriteBatch.add, SpriteBatch.set, SpriteBatch.getBufferSize, layers.notes()

  function graphics.newSpriteBatch(texture, size, usage)
    local batch = newSpriteBatch(texture, size, usage)
    sizes[batch] = getBufferSize(batch)
    return batch
  end

  function SpriteBatch:setBufferSize(size)
    resize(self, size)
    sizes[self] = getBufferSize(self)
  end

  function SpriteBatch:add(a, b, c, d, e, f, g, h, i, j)
    local index = add(self, a, b, c, d, e, f, g, h, i, j)
    if index <= sizes[self] then return index end
    resize(self, sizes[self])
    return 0
  end

  local addIfRoom = SpriteBatch.add
  function SpriteBatch:set(index, ...)
    if type(index) == "number" and sizes[self] then
      if index == 0 then addIfRoom(self, ...) end
      if index < 1 or index >= sizes[self] + 1 then return end
    end
    return set(self, index, ...)
  end
end

return { ["love.graphics"] = function(graphics)
  patchMesh(graphics)
  patchSpriteBatch(graphics)
end }
