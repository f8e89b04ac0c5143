-- An object or entity of a level, as the editor placed it.
local Class = require("kit.Class")
local check = require("kit.internal.check")
local tiles = require("kit.internal.level.tiles")

---@class kit.LevelObject: kit.Class
---@field id integer|string Tiled's id, or LDtk's iid.
---@field name string?
---@field class string?
---@field shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"tile"|"text"
---@field x number Its middle, in the world.
---@field y number
---@field angle number
---@field width number? Before it is turned. A point has none.
---@field height number?
---@field points { x: number, y: number }[]? Of a polygon or polyline, in the world.
---@field properties table<string, any>
---@field visible boolean
---@field alpha number
---@field tile kit.Tile?
---@field flipX boolean? Mirrors a tile object or an LDtk entity.
---@field flipY boolean?
---@field text string?
---@field tags string[]? Of an LDtk entity.
---@field layer kit.ObjectLayer
---@field actor kit.Actor? What it became.
---@field _style table Of its text.
---@field _paint function? Draws an LDtk entity round the origin.
---@field _role kit.Actor|function|nil What makes its actor.
---@overload fun(fields: table): kit.LevelObject
local Object = Class:extend({ angle = 0, visible = true, alpha = 1 })

--- Draws its tile, text or entity as the editor does, in the current colour. The defaults are its own place and angle.
---@param x number?
---@param y number?
---@param angle number?
---@param scale number?
function Object:draw(x, y, angle, scale)
  local graphics, tile, width, height = love.graphics, self.tile, self.width or 0, self.height or 0
  if not (tile or self.text or self._paint) then
    check.fail("Only a tile object, a text object or an LDtk entity can be drawn, not a %s", self.shape)
  end
  local red, green, blue, alpha = graphics.getColor()
  graphics.push()
  graphics.translate(x or self.x, y or self.y)
  graphics.rotate(angle or self.angle)
  graphics.scale(scale or 1)
  graphics.setColor(red, green, blue, alpha * self.alpha)
  if tile then
    local frame = tiles.frame(tile, self.layer.actor._time)
    local flips = (self.flipX and tiles.FLIP_X or 0) + (self.flipY and tiles.FLIP_Y or 0) --[[@as integer]]
    graphics.draw(frame.image, tiles.place(frame, flips, -width / 2, height / 2, width, height))
  elseif self._paint then
    graphics.scale(self.flipX and -1 or 1, self.flipY and -1 or 1)
    self._paint()
  else
    require("kit.internal.level.drawText")(self.text or "", self._style, width, height)
  end
  graphics.setColor(red, green, blue, alpha)
  graphics.pop()
end

return Object
