-- What LDtk shows for an entity: its tile, fitted into its box, or else its shape in its colour.
local check = require("kit.internal.check")
local ldtkTiles = require("kit.internal.level.ldtkTiles")
local view = require("kit.internal.level.view")

local max, min = math.max, math.min

local MAX_SIZE, MAX_REPEATS = 2 ^ 15, 256

local function own() return 1 end

-- `scale` gets the scale that would fill this axis, and the one for the other axis.
local MODES = {
  Stretch = { scale = function(this) return this end }, FitInside = { scale = min },
  Cover = { scale = max, crops = true }, FullSizeUncropped = { scale = own },
  FullSizeCropped = { scale = own, crops = true }, Repeat = {}, NineSlice = { hasBorders = true },
}

--- A span is a stretch of the tile along one axis: where it starts, its length, where it goes in the box, its scale.
local function fitted(mode, tile, box, pivot, other)
  local scale = mode.scale(box / tile, other)
  local length = mode.crops and min(tile, box / scale) or tile
  return { { (tile - length) * pivot, length, (box - length * scale) * pivot, scale } }
end

local function repeated(source, tile, box, before, after)
  local spans = {} ---@type number[][]
  local middle, room = tile - before - after, box - before - after
  if middle <= 1 then
    if middle == 1 and room > 0 then spans[1] = { before, 1, before, room } end
  else
    if room > middle * MAX_REPEATS then source:fail(nil, "an entity repeats its tile over %d times", MAX_REPEATS) end
    for start = 0, room - 1, middle do spans[#spans + 1] = { before, min(middle, room - start), before + start, 1 } end
  end
  if before > 0 then spans[#spans + 1] = { 0, before, 0, 1 } end
  if after > 0 then spans[#spans + 1] = { tile - after, after, box - after, 1 } end
  return spans
end

local function tilePainter(level, entity, definition, tileset, width, height)
  local source, project, box = level.source, level.project.source, level.source:table(entity, "__tile")
  local wide, high = source:whole(box, "w", 1, MAX_SIZE), source:whole(box, "h", 1, MAX_SIZE)
  local problem = ldtkTiles.refusal(project, tileset)
  if problem then check.fail("%s", problem) end
  local image, quad = level.images:part(project:file(tileset, "relPath"), nil, source:whole(box, "x", 0, MAX_SIZE),
    source:whole(box, "y", 0, MAX_SIZE), wide, high)
  local mode = project:choice(definition, "tileRenderMode", MODES, "FitInside", "tile render mode")
  local columns, rows ---@type number[][], number[][]
  if mode.scale then
    local pivot = source:table(entity, "__pivot")
    columns = fitted(mode, wide, width, source:number(pivot, 1, 0), height / high)
    rows = fitted(mode, high, height, source:number(pivot, 2, 0), width / wide)
  else
    local borders = mode.hasBorders and project:table(definition, "nineSliceBorders") or {}
    local function border(side) return project:whole(borders, side, 0, MAX_SIZE, 0) end
    columns = repeated(source, wide, width, border(4), border(2))
    rows = repeated(source, high, height, border(1), border(3))
  end
  local left, top = quad:getViewport()
  return function()
    for _, row in ipairs(rows) do
      for _, column in ipairs(columns) do
        quad:setViewport(left + column[1], top + row[1], column[2], row[2])
        love.graphics.draw(image, quad, column[3] - width / 2, row[3] - height / 2, 0, column[4], row[4])
      end
    end
  end
end

local function shapePainter(color, isRound, width, height)
  return function()
    view.tint(color)
    if isRound then return love.graphics.ellipse("fill", 0, 0, width / 2, height / 2) end
    love.graphics.rectangle("fill", -width / 2, -height / 2, width, height)
  end
end

--- Returns a function that draws the entity round the origin. Entities that look alike share one.
---@param level table What the reader knows so far.
---@param entity table
---@param width number
---@param height number
---@return function
return function(level, entity, width, height)
  local source, definition = level.source, level.project.entities[entity.defUid] or {}
  local box = source:table(entity, "__tile")
  local key = width .. " " .. height
  for _, name in ipairs({ "tilesetUid", "x", "y", "w", "h" }) do key = key .. " " .. tostring(box[name]) end
  key = key .. " " .. tostring(entity.defUid) .. tostring(entity.__smartColor)
  if level.painters[key] then return level.painters[key] end
  local tileset = level.project.tilesets[box.tilesetUid]
  -- The built-in icons are stand-ins, and are not saved with a project.
  if tileset and not tileset.embedAtlas then
    -- Most games draw their own pictures, so a tile that cannot be read is an error only if it is drawn.
    local ok, result = pcall(tilePainter, level, entity, definition, tileset, width, height)
    level.painters[key] = ok and result or function() error(result, 0) end
  else
    local color = source:color(entity, "__smartColor") or level.project.source:color(definition, "color")
    level.painters[key] = shapePainter(color or { 1, 1, 1 }, definition.renderMode == "Ellipse", width, height)
  end
  return level.painters[key]
end
