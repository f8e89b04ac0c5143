-- Tiles that are drawn together, in the order of adding: a SpriteBatch for each texture.
local Class = require("kit.Class")
local tiles = require("kit.internal.level.tiles")

---@class kit.internal.level.Batch: kit.Class
---@field _batches table<love.Image, love.SpriteBatch>
---@field _runs { batch: love.SpriteBatch, first: integer, count: integer }[] Neighbours in order that share a texture.
---@field _animated table<kit.Tile, table> For each animated tile, its frame and the sprites that show it.
---@field _tints table<love.SpriteBatch, number[]|false>
---@field _grid kit.internal.level.Grid
---@field _time number
---@field _mayOverlap boolean If not, the order does not matter, and each texture is one run.
---@overload fun(): kit.internal.level.Batch
local Batch = Class:extend()

local WHITE = { 1, 1, 1, 1 }

function Batch:new()
  self._batches = {}
end

--- Empties it. Call this before the first `add` too.
---@param grid kit.internal.level.Grid
---@param time number
function Batch:start(grid, time)
  self._grid, self._time, self._runs, self._animated, self._tints = grid, time, {}, {}, {}
  self._mayOverlap = grid.kind ~= "orthogonal"
  for _, batch in pairs(self._batches) do batch:clear() end
end

local function place(grid, frame, flips, x, y)
  local width, height = frame.width, frame.height
  if frame._fillsCell then width, height = grid.width, grid.height end
  return tiles.place(frame, flips, x, y + grid.height, width, height, grid.kind == "hexagonal")
end

local function sticksOut(grid, frame, flips)
  return frame.width > grid.width or frame.height > grid.height or frame._offsetX ~= 0 or frame._offsetY ~= 0
    or flips ~= 0 and grid.width ~= grid.height
end

--- Adds a tile in the cell whose top left corner is at `x, y`.
---@param tile kit.Tile
---@param flips integer
---@param x number
---@param y number
---@param tint number[]?
function Batch:add(tile, flips, x, y, tint)
  local frame, runs = tiles.frame(tile, self._time), self._runs
  local batch, run = self._batches[frame.image], runs[#runs]
  if not batch then
    batch = love.graphics.newSpriteBatch(frame.image, 64)
    self._batches[frame.image] = batch
  end
  tint = tint or tile.color or WHITE
  if self._tints[batch] ~= tint then
    batch:setColor(tint[1], tint[2], tint[3], tint[4])
    self._tints[batch] = tint
  end
  local index = batch:add(place(self._grid, frame, flips, x, y))
  self._mayOverlap = self._mayOverlap or sticksOut(self._grid, frame, flips)
  if run and run.batch == batch then
    run.count = run.count + 1
  else
    runs[#runs + 1] = { batch = batch, first = index, count = 1 }
  end
  if tile._frames then
    self._animated[tile] = self._animated[tile] or { frame = frame }
    table.insert(self._animated[tile], { index, flips, x, y })
  end
end

--- Shows the frames that are due. Returns false if one is on another texture, and the batch must be filled again.
---@param time number
---@return boolean
function Batch:animate(time)
  for tile, sprites in pairs(self._animated) do
    local frame = tiles.frame(tile, time)
    if frame ~= sprites.frame then
      if frame.image ~= sprites.frame.image then return false end
      local batch = self._batches[frame.image]
      for _, sprite in ipairs(sprites) do
        batch:set(sprite[1], place(self._grid, frame, sprite[2], sprite[3], sprite[4]))
      end
      sprites.frame = frame
    end
  end
  return true
end

function Batch:draw()
  if not self._mayOverlap then
    for _, batch in pairs(self._batches) do
      batch:setDrawRange()
      love.graphics.draw(batch)
    end
    return
  end
  for _, run in ipairs(self._runs) do
    run.batch:setDrawRange(run.first, run.count)
    love.graphics.draw(run.batch)
  end
end

return Batch
