-- An image cut into equal frames, numbered from 1 along each row in turn.
local Class = require("kit.Class")
local assets = require("kit.assets")
local check = require("kit.internal.check")

---@class kit.Sheet: kit.Class
---@field image love.Texture Give an image, or its name for `assets.image`.
---@field frameWidth integer
---@field frameHeight integer The same as `frameWidth` if left out.
---@field count integer How many frames there are. Read only.
---@overload fun(fields: table): kit.Sheet
local Sheet = Class:extend()

---@param fields table
function Sheet:new(fields)
  Class.new(self, fields)
  if type(self.image) == "string" then self.image = assets.image(self.image) end
  check.that(type(self.image) == "userdata", "image", "an image or the name of one", self.image)
  self.frameHeight = self.frameHeight or self.frameWidth
  local width, height = self.image:getDimensions()
  check.whole(self.frameWidth, 1, width, "frameWidth")
  check.whole(self.frameHeight, 1, height, "frameHeight")
  self._columns, self._quads = math.floor(width / self.frameWidth), {}
  self.count = self._columns * math.floor(height / self.frameHeight)
end

--- The Quad of a frame, for `love.graphics.draw(sheet.image, quad, ...)`.
---@param frame integer
---@return love.Quad
function Sheet:quad(frame)
  local quad = self._quads[frame]
  if quad then return quad end
  check.whole(frame, 1, self.count, "frame")
  local width, height = self.frameWidth, self.frameHeight
  local column, row = (frame - 1) % self._columns, math.floor((frame - 1) / self._columns)
  quad = love.graphics.newQuad(column * width, row * height, width, height, self.image:getDimensions())
  self._quads[frame] = quad
  return quad
end

return Sheet
