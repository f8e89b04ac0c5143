local t = ...
local kit = require("harness.kit")

t.test("a new camera leaves coordinates as they are", function()
  t.equal({ kit.Camera():getView() }, { 0, 0, 320, 240 })
end)

t.test("screen and world convert as the camera draws", function()
  local camera = kit.Camera({ x = 1000, y = 500, zoom = 2 })
  camera:attach()
  t.equal({ love.graphics.transformPoint(1010, 490) }, { 180, 100 })
  camera:detach()
  t.equal({ { camera:toScreen(1010, 490) }, { camera:toWorld(180, 100) } }, { { 180, 100 }, { 1010, 490 } })
  camera.zoom = 0
  t.fails("zoom must be a number above 0", camera.attach, camera)
end)

t.test("it jumps to a new target, then trails it", function()
  local camera, hero = kit.Camera(), { x = 50, y = 60 }
  camera:follow(hero, 0.9)
  hero.x = 150
  camera:update(1 / 60)
  t.equal({ camera.x, camera.y }, { 60, 60 }, 1e-9)
end)

t.test("bounds hold at any zoom, and centre a map smaller than the view", function()
  local camera = kit.Camera({ zoom = 2, bounds = { left = 0, top = 0, right = 1000, bottom = 100 } })
  camera:follow({ x = 5000, y = -5000 })
  t.equal({ camera:getView() }, { 840, -10, 1000, 110 })
end)

t.test("a shake moves the view within the bounds, and dies away", function()
  local camera, furthest = kit.Camera({ bounds = { left = 0, top = 0, right = 1000, bottom = 1000 } }), 0
  camera:shake(10, 0.5)
  camera:shake(1, 0.01)
  for _ = 1, 31 do
    camera:update(1 / 60)
    local left, top = camera:getView()
    t.check(left >= 0 and left <= 10 and top >= 0)
    furthest = math.max(furthest, left)
  end
  t.check(furthest > 4)
  t.equal({ camera:getView() }, { 0, 0, 320, 240 })
end)
