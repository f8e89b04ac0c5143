local kit = require("kit")
local Body = require("actors.Body")

local RUN_SPEED, JUMP_SPEED = 340, 920
-- A jump still works this many seconds after leaving a ledge, or before landing. It feels fairer.
local GRACE = 0.1

local sheet = kit.Sheet({ image = "hero", frameWidth = 128, frameHeight = 96 })
local CLIPS = {
  idle = { frames = { 1, 1, 2, 2, 1, 1, 2, 3 }, fps = 5 },
  run = { frames = { 4, 5, 6, 7, 8, 9 }, fps = 14 },
  jump = { frames = { 10 }, fps = 1 },
  fall = { frames = { 11 }, fps = 1 },
  attack = { frames = { 12, 13, 14, 15 }, fps = 16, loop = false },
}

local Hero = kit.Actor:extend({ width = 28, height = 56, facing = 1, sinceGround = 1, sinceJump = 1 })

function Hero.newAnimation(clip)
  return kit.Animation({ sheet = sheet, clips = CLIPS, clip = clip, originY = 0.54, drawOrder = 1 })
end

-- The hero is always in just one of these states.
local STATES = {
  free = {
    update = function(hero, dt)
      local direction, body = hero:control(dt), hero.body
      if direction ~= 0 then hero.facing = direction > 0 and 1 or -1 end
      if body.grounded then
        hero.animation:play(direction == 0 and "idle" or "run")
      else
        hero.animation:play(body.speedY < 0 and "jump" or "fall")
      end
      if hero.scene.input:pressed("attack") then hero.brain:switch("attacking") end
    end,
  },
  attacking = {
    duration = 0.25,
    next = "free",
    enter = function(hero)
      hero.animation:play("attack")
      hero.sword.offsetX, hero.sword.enabled = hero.facing * 36, true
      kit.sound.play("swing")
    end,
    update = function(hero, dt) hero:control(dt) end,
    leave = function(hero) hero.sword.enabled = false end,
  },
  hurt = {
    duration = 0.4,
    next = "free",
    enter = function(hero, direction)
      hero.body.speedX, hero.body.speedY = direction * 260, -480
      hero.animation:play("fall")
      hero.animation.color = { 1, 0.45, 0.45 }
      hero.scene.camera:shake(8, 0.3)
      kit.sound.play("hurt")
    end,
    leave = function(hero) hero.animation.color = nil end,
  },
}

function Hero:init()
  -- The editor may have built a wall where we stand.
  local map = self.scene.map
  while map:isSolid(map:toTile(self.x, self.y + 24)) or map:isSolid(map:toTile(self.x, self.y - 24)) do
    self.y = self.y - map.tileSize
  end
  self.safeX, self.safeY = self.x, self.y

  self.animation = self:add(Hero.newAnimation("idle"))
  self:add(kit.Collider({ width = self.width, height = self.height, layer = "hero", hits = { "slime" } }))
  self.sword = self:add(kit.Collider({ width = 56, height = 60, layer = "sword", hits = {}, enabled = false }))
  -- Components run in the order of adding: first decide, then move.
  self.brain = self:add(kit.StateMachine({ states = STATES, state = "free" }))
  self.body = self:add(Body())
end

-- Runs and jumps as the player asks, and returns the direction asked for.
function Hero:control(dt)
  local input, body = self.scene.input, self.body
  local direction = input:axis("left", "right")
  body.speedX = kit.steer.follow(body.speedX, direction * RUN_SPEED, 0.75, dt)

  self.sinceGround = body.grounded and 0 or self.sinceGround + dt
  self.sinceJump = input:pressed("jump") and 0 or self.sinceJump + dt
  if self.sinceGround < GRACE and self.sinceJump < GRACE then
    body.speedY, self.sinceGround, self.sinceJump = -JUMP_SPEED, GRACE, GRACE
    kit.sound.play("jump")
  end
  -- Letting go early makes a small hop.
  if input:released("jump") and body.speedY < 0 then body.speedY = body.speedY / 2 end
  return direction
end

function Hero:lateUpdate()
  local map = self.scene.map
  local bounds, column, row = map:getBounds(), map:toTile(self.x, self.y + self.height)
  self.animation.scaleX = self.facing
  self.x = math.max(self.width / 2, math.min(self.x, bounds.right - self.width / 2))

  -- After a fall, come back to the middle of the last tile that we stood on.
  if self.body.grounded and map:isSolid(column, row) then self.safeX, self.safeY = map:toWorld(column, row), self.y end
  if self.y > bounds.bottom + 200 then
    self:teleport(self.safeX, self.safeY)
    self.brain:switch("hurt", 0)
  end
end

function Hero:onStay(slime)
  if self.brain.state ~= "hurt" then self.brain:switch("hurt", self.x < slime.x and -1 or 1) end
end

return Hero
