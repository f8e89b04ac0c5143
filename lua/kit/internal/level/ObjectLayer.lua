-- A layer of objects. It draws the tile objects and text objects that did not become actors.
local Layer = require("kit.internal.level.Layer")
local view = require("kit.internal.level.view")

---@class kit.ObjectLayer: kit.Layer
---@field objects kit.LevelObject[] In the file's order.
---@field _pictures kit.LevelObject[] Those that it draws, in drawing order.
---@field _near kit.LevelObject[] Those of them that are in the window.
---@field _window kit.Bounds?
local ObjectLayer = Layer:extend()

local function findNear(layer, window)
  local near, left, right = {}, layer._x + window.left, layer._x + window.right
  local top, bottom = layer._y + window.top, layer._y + window.bottom
  for _, object in ipairs(layer._pictures) do
    local tile, width, height = object.tile, object.width or 0, object.height or 0
    -- Text may be longer than its box.
    local reach = (width + height) / 2 + (tile and math.abs(tile._offsetX) * width / tile.width
      + math.abs(tile._offsetY) * height / tile.height or #object.text * object._style.size)
    local x, y = object.x, object.y
    if x + reach > left and x - reach < right and y + reach > top and y - reach < bottom then
      near[#near + 1] = object
    end
  end
  return near
end

function ObjectLayer:_paint(left, top, right, bottom)
  local window = view.renew(self._window, left, top, right, bottom)
  if window then self._window, self._near = window, findNear(self, window) end
  for _, object in ipairs(self._near) do
    if object.visible then object:draw(object.x - self._x, object.y - self._y) end
  end
end

return ObjectLayer
