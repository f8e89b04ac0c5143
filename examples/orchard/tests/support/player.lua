-- What the tests do as a player would.
local kit = require("kit")
local test = require("runtime.test")

local player = {}

function player.scene()
  return kit.Stage.current.scene
end

function player.press(...)
  for _, key in ipairs({ ... }) do test.press(key) end
end

-- Steers the fox with a gamepad, until it is there or `isDone` says so.
function player.walkTo(goal, isDone)
  local scene, pad = player.scene(), test.gamepad()
  for _, point in ipairs(kit.paths.find(scene.level.map, scene.fox, goal, { cost = scene.level:getCosts("cost") })) do
    for _ = 1, 100 do
      local dx, dy = point.x - scene.fox.x, point.y - scene.fox.y
      if isDone() or math.max(math.abs(dx), math.abs(dy)) < 3 then break end
      pad:move("leftx", math.max(-1, math.min(1, dx / 3)))
      pad:move("lefty", math.max(-1, math.min(1, dy / 3)))
    end
  end
  pad:move("leftx", 0)
  pad:move("lefty", 0)
end

return player
