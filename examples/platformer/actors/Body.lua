-- A component of our own: it makes its actor fall, and slide along the level's tiles.
-- The actor needs a width and a height, and steers by setting speedX and speedY.
local kit = require("kit")

local GRAVITY, FASTEST_FALL = 2400, 1100

local Body = kit.Component:extend({ speedX = 0, speedY = 0, grounded = false, blocked = false })

function Body:update(dt)
  self.speedY = math.min(self.speedY + GRAVITY * dt, FASTEST_FALL)
  local hitX, hitY = self.scene.map:move(self.actor, self.speedX * dt, self.speedY * dt)
  if hitY ~= 0 then self.speedY = 0 end
  self.grounded, self.blocked = hitY == 1, hitX ~= 0
end

return Body
