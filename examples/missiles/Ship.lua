-- The player's ship, and the wingman that follows it.
local kit = require("kit")
local Missile = require("Missile")

local SPEED, RELOAD = 340, 0.28

local Wingman = kit.Actor:extend()

function Wingman:init()
  self:add(kit.Sprite({ image = "wingman" }))
end

-- Late update runs after every update, so the leader has moved already.
function Wingman:lateUpdate(dt)
  self.x = kit.steer.follow(self.x, self.leader.x - 70, 0.93, dt)
  self.y = kit.steer.follow(self.y, self.leader.y + 56, 0.93, dt)
  self.angle = kit.steer.turn(self.angle, self.leader.angle, 0.9, dt)
end

local Ship = kit.Actor:extend({ reload = 0 })

function Ship:init()
  self.sprite = self:add(kit.Sprite({ image = "ship", drawOrder = 2 }))
  self:add(kit.Collider({ radius = 16, layer = "ship", hits = { "enemy", "asteroid", "shot" } }))
  self.wingman = self.scene:add(Wingman({ leader = self, x = self.x - 150, y = self.y }))
end

function Ship:update(dt)
  local input = self.scene.input
  local across, down = input:axis("left", "right"), input:axis("up", "down")
  self.x = math.max(40, math.min(self.x + across * SPEED * dt, 920))
  self.y = math.max(40, math.min(self.y + down * SPEED * dt, 500))
  self.angle = kit.steer.turn(self.angle, down * 0.25, 0.85, dt)

  self.reload = self.reload - dt
  if input:held("fire") and self.reload <= 0 then
    self.reload = RELOAD
    self.scene:add(Missile({ x = self.x, y = self.y, angle = -1.1 }))
    self.scene:add(Missile({ x = self.wingman.x, y = self.wingman.y, angle = 1.1 }))
    kit.sound.play("launch")
  end
end

function Ship:onEnter()
  self.scene.score = math.max(0, self.scene.score - 50)
  self.scene.camera:shake(12, 0.4)
  self.sprite.color = { 1, 0.2, 0.2 }
  self.scene.timer:tween(0.6, self.sprite.color, { 1, 1, 1 })
  kit.sound.play("boom", { pitch = 0.6 })
end

return Ship
