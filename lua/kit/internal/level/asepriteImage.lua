-- The first frame of one of Aseprite's own files, as one picture. LDtk takes such a file for a tileset.
local band = require("bit").band
local check = require("kit.internal.check")
local inflate = require("kit.internal.level.inflate")

local MAGIC, FRAME_MAGIC, HEADER_SIZE = 0xA5E0, 0xF1FA, 128
local HAS_OPACITY, HAS_GROUP_OPACITY = 1, 2
local VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
local GROUP, TILEMAP = 1, 2
local RAW, PACKED = 0, 2
local GREY, INDEXED, RGBA = 16, 8, 32
local CLEAR = "\0\0\0\0"
local MAX_PIXELS, MAX_DEPTH = 2 ^ 25, 100
local BLEND_MODES = {
  "multiply", "screen", "overlay", "darken", "lighten", "color dodge", "color burn", "hard light", "soft light",
  "difference", "exclusion", "hue", "saturation", "color", "luminosity", "addition", "subtract", "divide",
}

local function expect(file, isSound)
  if not isSound then check.fail("%s is damaged, or is not a file of Aseprite's", file.path) end
end

--- Reads values from `file.at` on.
---@return any ...
local function take(file, format)
  local values = { pcall(love.data.unpack, "<" .. format, file.bytes, file.at) }
  expect(file, values[1])
  file.at = table.remove(values)
  return unpack(values, 2)
end

local function spend(file, pixels)
  file.spent = file.spent + pixels
  if file.spent > MAX_PIXELS then
    check.fail("%s: a picture and its layers can have at most %d pixels in all", file.path, MAX_PIXELS)
  end
end

local function refuse(file, layer, feature)
  check.fail("%s: %s is not supported (the layer '%s'). Export it as a PNG, and use that in the editor", file.path,
    feature, layer.name)
end

local function setColor(file, index, red, green, blue, alpha)
  if index < 256 then file.palette[string.char(index)] = string.char(red, green, blue, alpha or 255) end
end

local function readOldPalette(file)
  local index = 0
  for _ = 1, file.hasPalette and 0 or take(file, "I2") do
    local skipped, count = take(file, "BB")
    index = index + skipped
    for _ = 1, count == 0 and 256 or count do
      setColor(file, index, take(file, "BBB"))
      index = index + 1
    end
  end
end

local function readPalette(file)
  local first, last = take(file, "xxxx I4 I4 xxxxxxxx")
  file.hasPalette = true
  for index = first, math.min(last, 255) do
    local isNamed = band(take(file, "I2"), 1) ~= 0
    setColor(file, index, take(file, "BBBB"))
    if isNamed then take(file, "s2") end
  end
end

local function readLayer(file)
  local flags, kind, depth, mode, opacity, name = take(file, "I2 I2 I2 xxxx I2 B xxx s2")
  local parent = file.groups[depth]
  expect(file, parent and depth < MAX_DEPTH)
  local isSet = band(file.flags, kind == GROUP and HAS_GROUP_OPACITY or HAS_OPACITY) ~= 0
  local layer = {
    name = name, kind = kind, mode = (isSet or kind ~= GROUP) and mode or 0, alpha = isSet and opacity / 255 or 1,
    isShown = parent.isShown and band(flags, VISIBLE + REFERENCE) == VISIBLE, parent = parent, parts = parent.parts,
    isBackground = band(flags, BACKGROUND) ~= 0, order = #file.layers, lift = 0,
  }
  file.layers[#file.layers + 1], file.groups[depth + 1] = layer, layer
  -- A faint group is put together by itself first. Any other is no more than its layers.
  if kind == GROUP and layer.isShown and layer.alpha < 1 then
    layer.parts = {}
    table.insert(parent.parts, layer)
  end
end

local function readCel(file, ending)
  local index, x, y, opacity, kind, lift = take(file, "I2 i2 i2 B I2 i2 xxxxx")
  local layer = file.layers[index + 1]
  expect(file, layer)
  if not layer.isShown then return end
  if layer.kind == TILEMAP then refuse(file, layer, "a tilemap layer") end
  local outer = layer
  while outer.parent do
    if outer.mode ~= 0 then refuse(file, outer, ("the blend mode '%s'"):format(BLEND_MODES[outer.mode] or "?")) end
    outer = outer.parent
  end
  expect(file, kind == RAW or kind == PACKED)
  local width, height = take(file, "I2 I2")
  spend(file, width * height)
  local bytes, size = file.bytes:sub(file.at, ending - 1), width * height * file.depth / 8
  if kind == PACKED then bytes = inflate("zlib", bytes, size) end
  expect(file, bytes and #bytes == size and size > 0)
  table.insert(layer.parts, {
    x = x, y = y, width = width, height = height, bytes = bytes, isBackground = layer.isBackground,
    alpha = layer.alpha * opacity / 255, order = index + lift, lift = lift,
  })
end

local CHUNKS = { [0x0004] = readOldPalette, [0x2004] = readLayer, [0x2005] = readCel, [0x2019] = readPalette }

local function toRgba(file, cel)
  if file.depth == RGBA then return cel.bytes end
  if file.depth == GREY then return (cel.bytes:gsub("(.)(.)", "%1%1%1%2")) end
  local colors = {}
  for index = 0, 255 do
    local key = string.char(index)
    colors[key] = (index ~= file.clearIndex or cel.isBackground) and file.palette[key] or CLEAR
  end
  return (cel.bytes:gsub(".", colors))
end

local function blend(canvas, bytes, part)
  local x, y, width, strength = part.x, part.y, part.width, part.alpha / 255
  local left, top = math.max(x, 0), math.max(y, 0)
  local right, bottom = math.min(x + width, canvas:getWidth()), math.min(y + part.height, canvas:getHeight())
  if left >= right or top >= bottom then return end
  canvas:mapPixel(function(column, row, red, green, blue, alpha)
    local at = ((row - y) * width + column - x) * 4
    local r, g, b, a = bytes:byte(at + 1, at + 4)
    local over = a * strength
    if over == 0 then return red, green, blue, alpha end
    local under = alpha * (1 - over)
    local total = over + under
    over, under = over / total / 255, under / total
    return r * over + red * under, g * over + green * under, b * over + blue * under, total
  end, left, top, right - left, bottom - top)
end

local function compose(file, parts)
  spend(file, file.width * file.height)
  table.sort(parts, function(a, b) return a.order < b.order or a.order == b.order and a.lift < b.lift end)
  local canvas = love.image.newImageData(file.width, file.height)
  for _, part in ipairs(parts) do
    if part.parts then
      blend(canvas, compose(file, part.parts):getString(),
        { x = 0, y = 0, width = file.width, height = file.height, alpha = part.alpha })
    else
      blend(canvas, toRgba(file, part), part)
    end
  end
  return canvas
end

---@param path string
---@param bytes string
---@return love.ImageData
return function(path, bytes)
  local parts = {}
  local file = { path = path, bytes = bytes, at = 1, spent = 0, palette = {}, layers = {} } ---@type table
  file.groups = { [0] = { isShown = true, parts = parts } }
  expect(file, take(file, "xxxx I2") == MAGIC)
  file.width, file.height, file.depth, file.flags, file.clearIndex = take(file, "xx I2 I2 I2 I4 xxxxxxxxxx B")
  expect(file, file.width * file.height > 0 and (file.depth == RGBA or file.depth == GREY or file.depth == INDEXED))
  file.at = HEADER_SIZE + 1
  local magic, oldCount, count = take(file, "xxxx I2 I2 xxxx I4")
  expect(file, magic == FRAME_MAGIC)
  for _ = 1, count > 0 and count or oldCount do
    local start = file.at
    local size, kind = take(file, "I4 I2")
    if CHUNKS[kind] then CHUNKS[kind](file, start + size) end
    expect(file, file.at <= start + size and start + size <= #bytes + 1)
    file.at = start + size
  end
  return compose(file, parts)
end
