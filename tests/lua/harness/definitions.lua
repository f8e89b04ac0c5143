-- The text of the definitions in lua/types, for a game that is two folders below the repository.
local FILES = {
  "love", "audio/audio", "audio/source", "data", "event", "filesystem", "font", "graphics/drawing",
  "graphics/geometry", "graphics/particles", "graphics/shader", "graphics/state", "graphics/text", "graphics/textures",
  "image", "joystick", "keyboard/keyboard", "keyboard/names", "math", "mouse", "physics/body", "physics/joints",
  "physics/motors", "physics/shapes", "physics/world", "sound", "system", "thread", "timer", "touch", "video", "window",
}

local text = ""
for _, name in ipairs(FILES) do
  local file = assert(io.open(("%s/../../lua/types/%s.lua"):format(love.filesystem.getSource(), name)))
  text = text .. "-- From " .. name .. "\n" .. file:read("*a")
  file:close()
end
return text
