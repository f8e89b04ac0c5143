local kit = require("kit")

local FRAME = [["hero %d.aseprite": { "frame": { "x": %d, "y": 0, "w": 6, "h": 6 }, "duration": %d,
  "spriteSourceSize": { "x": 1, "y": 2, "w": 6, "h": 6 }, "sourceSize": { "w": 8, "h": 8 } }]]

--- Writes an export with a tag for every ten frames, and returns its name.
local function export(count)
  local frames, tags, name = {}, {}, "bench" .. count
  for frame = 0, count - 1 do frames[frame + 1] = FRAME:format(frame, frame % 8 * 8, 50 + frame % 3 * 25) end
  for tag = 1, count / 10 do
    tags[tag] = ('{ "name": "tag%d", "from": %d, "to": %d }'):format(tag, tag * 10 - 10, tag * 10 - 1)
  end
  love.filesystem.createDirectory("images")
  love.image.newImageData(64, 8):encode("png", "images/" .. name .. ".png")
  love.filesystem.write("images/" .. name .. ".json",
    ('{ "frames": {%s}, "meta": { "size": { "w": 64, "h": 8 }, "frameTags": [%s] } }'):format(
      table.concat(frames, ","), table.concat(tags, ",")))
  return name
end

--- A job that updates and draws so many animations, which are out of step.
local function playing(count, fieldsOf)
  local animations = {}
  for index = 1, count do
    animations[index] = kit.Animation(fieldsOf(index))
    animations[index]:update(index / 997)
  end
  return function()
    for index, animation in ipairs(animations) do
      animation:update(1 / 60)
      animation:draw(index % 1280, index % 719)
    end
  end
end

return {
  {
    name = "load a sheet from Aseprite, frames", size = 1000,
    prepare = function(size)
      local name = export(size)
      return function() kit.Sheet({ file = name }) end
    end,
  },
  {
    name = "update and draw animations of equal frames, count", size = 10000,
    prepare = function(size)
      local sheet = kit.Sheet({ image = love.graphics.newImage(love.image.newImageData(64, 8)), frameWidth = 8 })
      return playing(size, function()
        return { sheet = sheet, clip = "run", clips = { run = { frames = { 1, 2, 3, 4, 5, 6 }, fps = 12 } } }
      end)
    end,
  },
  {
    name = "update and draw trimmed animations, count", size = 10000,
    prepare = function(size)
      local name = export(100)
      return playing(size, function(index) return { sheet = name, clip = "tag" .. index % 10 + 1 } end)
    end,
  },
}
