-- Draws an image, or one frame of a sheet, where its actor is.
local Component = require("kit.Component")
local Sheet = require("kit.Sheet")
local assets = require("kit.assets")
local check = require("kit.internal.check")
local options = require("kit.internal.options")

---@class kit.Sprite: kit.Component
---@field image love.Texture|string|nil An image, or its name for `assets.image`.
---@field sheet kit.Sheet? Drawn in place of `image`. Give a sheet, or its name for `assets.sheet`.
---@field frame integer Of the sheet.
---@field originX number The point that sits on the actor, from 0 (left) to 1 (right).
---@field originY number From 0 (top) to 1 (bottom).
---@field scaleX number Multiplies the actor's scale; -1 mirrors.
---@field scaleY number
---@field color number[]? A tint: red, green, blue and, if wanted, alpha.
---@field alpha number From 0 (unseen) to 1.
---@field _measured love.Texture|string|nil
---@field _texture love.Texture
---@field _width number
---@field _height number
---@overload fun(fields: table): kit.Sprite
local Sprite = Component:extend({ frame = 1, originX = 0.5, originY = 0.5, scaleX = 1, scaleY = 1, alpha = 1 })
options.declare(Sprite, "image sheet frame originX originY scaleX scaleY color alpha", "open")

local WHITE = { 1, 1, 1 }

local function measure(sprite)
  local image = sprite.image
  local texture = type(image) == "string" and assets.image(image) or image
  check.that(type(texture) == "userdata", "A sprite's image", "an image or the name of one", image)
  sprite._measured, sprite._texture, sprite._width, sprite._height = image, texture, texture:getDimensions()
end

---@param fields table
function Sprite:new(fields)
  Component.new(self, fields)
  if self.sheet then self:_findSheet() else measure(self) end
end

--- Puts the sheet in place of its name.
---@return kit.Sheet
function Sprite:_findSheet()
  if type(self.sheet) == "string" then self.sheet = assets.sheet(self.sheet) end
  check.instance(self.sheet, Sheet, "Sheet")
  return self.sheet --[[@as kit.Sheet]]
end

--- Draws a frame from Aseprite, which may have been trimmed.
function Sprite:_drawCut(sheet, x, y, angle, scaleX, scaleY)
  local frame = self.frame
  local quad, cut = sheet._quads[frame] or sheet:quad(frame), sheet._cuts[frame] or sheet._cuts[sheet.count]
  love.graphics.draw(sheet.image, quad, x, y, angle, scaleX, scaleY,
    self.originX * cut.fullWidth - cut.left, self.originY * cut.fullHeight - cut.top)
end

--- A scene calls this for you.
---@param x number
---@param y number
---@param angle number?
---@param scale number?
function Sprite:draw(x, y, angle, scale)
  local graphics, sheet, color = love.graphics, self.sheet, self.color or WHITE
  local tinted = color ~= WHITE or self.alpha ~= 1
  if tinted then graphics.setColor(color[1], color[2], color[3], (color[4] or 1) * self.alpha) end
  local scaleX, scaleY = self.scaleX * (scale or 1), self.scaleY * (scale or 1)
  if sheet and sheet._cuts == false then
    graphics.draw(sheet.image, sheet._quads[self.frame] or sheet:quad(self.frame), x, y, angle or 0, scaleX, scaleY,
      self.originX * sheet.frameWidth, self.originY * sheet.frameHeight)
  elseif sheet then
    self:_drawCut(sheet._cuts and sheet or self:_findSheet(), x, y, angle or 0, scaleX, scaleY)
  else
    if self.image ~= self._measured then measure(self) end
    graphics.draw(self._texture, x, y, angle or 0, scaleX, scaleY,
      self.originX * self._width, self.originY * self._height)
  end
end

return Sprite
