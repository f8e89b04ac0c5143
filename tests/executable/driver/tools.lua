-- For a game whose Vulkan is `stand_in.c`.
local ffi = require("ffi")
local g = love.graphics

ffi.cdef([[
  void answer(const char *name, int result);
  int count(const char *name);
  void limit_allocations(double bytes);
  void take_area_away(int is_taken);
]])

local tools = { driver = ffi.load("libvulkan.so.1"), OUT_OF_MEMORY = -2, LOST = -4, UNKNOWN = -13 }

--- Draws a frame, without hearing from the window.
function tools.frame(draw)
  g.clear()
  g.print("text")
  if draw then draw() end
  g.present()
end

--- Checks that all that was submitted has run, and that drawing still gives the right pixels.
function tools.stillDraws()
  local canvas = g.newCanvas(2, 2)
  g.setColor(1, 1, 1)
  canvas:renderTo(function() g.draw(g.newImage(love.image.newImageData(1, 1, "rgba8", "\1\2\3\255")), 1, 1) end)
  tools.frame(function() g.draw(canvas) end)
  assert(canvas:newImageData():getString() == ("\0"):rep(12) .. "\1\2\3\255", "the picture is wrong")
end

--- Checks that the call fails with all these words.
function tools.fails(words, ...)
  local ok, message = pcall(...)
  assert(not ok, "it did not fail: " .. words[1])
  for _, part in ipairs(words) do assert(message:find(part, 1, true), message) end
end

--- The messages of the frames that fail, out of ten.
function tools.failures(draw)
  local messages = {}
  for _ = 1, 10 do
    local ok, message = pcall(tools.frame, draw)
    if not ok then messages[#messages + 1] = message end
  end
  return messages
end

return tools
