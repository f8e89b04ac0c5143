-- What all layers of a level have, and all that a group of layers has. A scene draws each as a component of the level.
local Component = require("kit.Component")
local view = require("kit.internal.level.view")

---@class kit.Layer: kit.Component
---@field name string
---@field kind "tiles"|"objects"|"image"|"group"
---@field class string?
---@field properties table<string, any>
---@field group kit.Layer? The group that it is in, whose `visible`, `alpha` and `color` apply too.
---@field alpha number
---@field color number[]? A tint.
---@field parallaxX number How fast it scrolls: 1 with the world, 0 not at all.
---@field parallaxY number
---@field _key string The same in every load of the file.
---@field _loaded table What the file last said.
---@field _x number Where its own origin is in the world.
---@field _y number
---@field _eyeX number The middle of a view in which parallax moves nothing.
---@field _eyeY number
---@field _scale number
---@field _blend love.BlendMode?
---@field _paint fun(self, left: number, top: number, right: number, bottom: number)? Draws what is in this box.
local Layer = Component:extend({ alpha = 1, parallaxX = 1, parallaxY = 1, _scale = 1, _loaded = {} })

-- A game's change to one of these lasts until the file changes the same one.
local SETTINGS = { visible = true, alpha = true, parallaxX = true, parallaxY = true }

--- Becomes the layer that a reader described.
---@param description table
function Layer:_take(description)
  local before = self._loaded
  for name in pairs(before) do
    if description[name] == nil then self[name] = nil end
  end
  for name, value in pairs(description) do
    if not SETTINGS[name] or value ~= before[name] then self[name] = value end
  end
  self._loaded, self._window = description, nil
end

--- The current colour with its tint and those of its groups, and whether all of them are visible.
local function colorOf(layer)
  local red, green, blue, alpha = love.graphics.getColor()
  local isVisible = true
  while layer do
    isVisible = isVisible and layer.visible
    local color = layer.color
    if color then red, green, blue = red * color[1], green * color[2], blue * color[3] end
    alpha, layer = alpha * layer.alpha * (color and color[4] or 1), layer.group
  end
  return red, green, blue, alpha, isVisible
end

--- Draws the part that is in view. The scene, or the level's `draw`, calls this for you.
function Layer:draw()
  local red, green, blue, alpha, isVisible = colorOf(self)
  if not (isVisible and self._paint) then return end
  local graphics, scale = love.graphics, self._scale
  local left, top, right, bottom = view.get()
  local x = self._x + ((left + right) / 2 - self._eyeX) * (1 - self.parallaxX)
  local y = self._y + ((top + bottom) / 2 - self._eyeY) * (1 - self.parallaxY)
  if self.parallaxX ~= 1 or self.parallaxY ~= 1 then x, y = view.snap(x, y) end
  graphics.push("all")
  graphics.translate(x, y)
  graphics.scale(scale)
  graphics.setColor(red, green, blue, alpha)
  if self._blend then graphics.setBlendMode(self._blend) end
  self:_paint((left - x) / scale, (top - y) / scale, (right - x) / scale, (bottom - y) / scale)
  graphics.pop()
end

return Layer
