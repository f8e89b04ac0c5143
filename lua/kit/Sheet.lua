-- An image cut into frames: equal ones, numbered from 1 along each row in turn, or those that Aseprite has exported.
local Class = require("kit.Class")
local assets = require("kit.assets")
local check = require("kit.internal.check")
local files = require("kit.internal.files")
local options = require("kit.internal.options")

---@class kit.Slice In pixels from the top left corner of the untrimmed frame.
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field pivotX integer?
---@field pivotY integer?

---@class kit.Sheet: kit.Class
---@field file string? The name of Aseprite's JSON, in place of `image` and the frame's size.
---@field image love.Texture Give an image, or its name for `assets.image`.
---@field frameWidth integer
---@field frameHeight integer The same as `frameWidth` if left out.
---@field count integer How many frames there are. Read only.
---@field _quads table<integer, love.Quad?>
---@field _cuts kit.internal.Cut[]|false Only if it has a file.
---@field _tags table<string, kit.internal.Tag> Another table after each load.
---@field _export table
---@field _columns integer
---@field _mostFrames integer The highest count that it has had.
---@overload fun(fields: table): kit.Sheet
local Sheet = Class:extend({ _mostFrames = 0, _tags = {}, _export = { slices = {} } })
options.declare(Sheet, "file image frameWidth frameHeight")

local function setFrames(sheet, count, cuts)
  sheet.count, sheet._cuts, sheet._quads, sheet._mostFrames = count, cuts, {}, math.max(sheet._mostFrames, count)
end

local function load(sheet)
  local export = require("kit.internal.aseprite").read(assets.locate("sheet", sheet.file))
  local image, cuts = assets.imageAt(export.image), export.cuts
  ---@cast cuts table
  local width, height = image:getPixelDimensions()
  -- Aseprite saves the two files one after the other, so on a later load the image may be yet to come.
  if not sheet._cuts and (width ~= export.width or height ~= export.height) then
    check.fail("%s is for an image of %d by %d pixels, but %s has %d by %d. Export both again",
      export.path, export.width, export.height, export.image, width, height)
  end
  -- The running game may still ask for a tag that has gone. It gets a still picture.
  for name, old in pairs(sheet._tags) do
    export.tags[name] = export.tags[name] or { frames = { old.frames[1] }, loop = old.loop, steps = 1 }
  end
  sheet.image, sheet.frameWidth, sheet.frameHeight = image, cuts[1].fullWidth, cuts[1].fullHeight
  sheet._export, sheet._tags = export, export.tags
  setFrames(sheet, #cuts, cuts)
end

local function cutEvenly(sheet)
  if type(sheet.image) == "string" then sheet.image = assets.image(sheet.image) end
  check.that(type(sheet.image) == "userdata", "image", "an image or the name of one", sheet.image)
  sheet.frameHeight = sheet.frameHeight or sheet.frameWidth
  local width, height = sheet.image:getDimensions()
  check.whole(sheet.frameWidth, 1, width, "frameWidth")
  check.whole(sheet.frameHeight, 1, height, "frameHeight")
  sheet._columns = math.floor(width / sheet.frameWidth)
  setFrames(sheet, sheet._columns * math.floor(height / sheet.frameHeight), false)
end

---@param fields table
function Sheet:new(fields)
  Class.new(self, fields)
  if not self.file then return cutEvenly(self) end
  check.type(self.file, "string", "file")
  if fields and (fields.image or fields.frameWidth or fields.frameHeight) then
    check.fail("A sheet with a file gets its image, frameWidth and frameHeight from there. Leave them out")
  end
  files.follow(self, load)
end

--- The frame itself, or the last one in place of a frame that a later load has taken away.
---@param frame integer
---@return integer
function Sheet:_existing(frame)
  if self._quads[frame] then return frame end
  check.whole(frame, 1, self._mostFrames, "frame")
  return math.min(frame, self.count)
end

--- The Quad of a frame, for `love.graphics.draw(sheet.image, quad, ...)`.
---@param frame integer
---@return love.Quad
function Sheet:quad(frame)
  local quad = self._quads[frame] ---@type love.Quad?
  if quad then return quad end
  local existing = self:_existing(frame)
  if existing ~= frame then return self:quad(existing) end
  local cut = self._cuts and self._cuts[frame]
  if cut then
    quad = love.graphics.newQuad(cut.x, cut.y, cut.width, cut.height, self._export.width, self._export.height)
  else
    local width, height = self.frameWidth, self.frameHeight
    local column, row = (frame - 1) % self._columns, math.floor((frame - 1) / self._columns)
    quad = love.graphics.newQuad(column * width, row * height, width, height, self.image:getDimensions())
  end
  self._quads[frame] = quad
  return quad
end

--- One of Aseprite's slices as it is in a frame, or nil if that frame lacks it.
---@param name string
---@param frame integer? 1 if left out.
---@return kit.Slice?
function Sheet:slice(name, frame)
  local keys, box = check.choice(self._export.slices, name, "slice"), nil
  local cuts = self._cuts --[[@as table]]
  local moment = cuts[self:_existing(frame or 1)].moment
  for _, key in ipairs(keys) do
    if key.moment <= moment then box = key.box end
  end
  return box
end

return Sheet
