-- closing: calls the methods of one object of each kind from finalisers that run as the game ends, some before the
-- object's own and some after. Prints how many calls were made.
local objects = require("objects")

local kept, calls = {}, 0

local function useAll()
  for _, object in ipairs(kept) do
    if tostring(object):find("NULL") and pcall(object.getSample, object, 0) then print("FAULT freed samples") end
    for name, method in pairs(getmetatable(object)) do
      if name:find("^[gs]et") then
        for _, arguments in ipairs({ {}, { 1 }, { 1, 1 }, { 1, 1, 1, 1, 1, 1 } }) do
          local ok, problem = pcall(method, object, unpack(arguments))
          if not ok and tostring(problem):find("Internal error") then print("FAULT " .. name .. ": " .. problem) end
          calls = calls + 1
        end
      end
    end
  end
  pcall(love.graphics.draw, kept[1])
  pcall(love.graphics.rectangle, "fill", love.math.random(), love.math.noise(0.5), 1, 1)
  print(calls)
end

--- Finalisers run from the newest to the oldest.
local finalisers = {}
local function addFinaliser()
  table.insert(finalisers, newproxy(true))
  getmetatable(finalisers[#finalisers]).__gc = useAll
end

return function()
  addFinaliser()
  for _, make in pairs(objects) do table.insert(kept, make(1)) end
  local sound = love.sound.newSoundData(2 ^ 25)
  table.insert(kept, sound)
  addFinaliser()
  sound:getSample(0)
  addFinaliser()
  love.quit = function() return finalisers end
end
