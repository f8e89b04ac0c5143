-- What the objects of a level become, by their class in Tiled.
local kit = require("kit")

local Thing = kit.Actor:extend()

function Thing:init()
  self.animation = self:add(kit.Animation({ sheet = "things", clip = self.clip }))
  self:add(kit.Collider({ radius = 6, layer = self.clip, hits = { "fox" } }))
end

-- Mud has the property `cost`, which slows all and makes boars go round it.
function Thing:stride(dt)
  return self.speed * dt / (self.level:getProperty(self.x, self.y, "cost") or 1)
end

function Thing:face(dx)
  if dx ~= 0 then self.animation.scaleX = dx < 0 and -1 or 1 end
end

local Fox = Thing:extend({ clip = "fox", speed = 90 })

function Fox:init()
  Thing.init(self)
  self.width, self.height, self.scene.fox = 10, 10, self
  self.scene.camera:follow(self, 0.85)
end

function Fox:update(dt)
  local dx, dy = self.scene.input:axis("left", "right"), self.scene.input:axis("up", "down")
  local stride = self:stride(dt) / math.max(1, math.sqrt(dx * dx + dy * dy))
  self.level.map:move(self, dx * stride, dy * stride)
  self.animation:play(dx == 0 and dy == 0 and "fox" or "run")
  self:face(dx)
end

local Boar = Thing:extend({ clip = "boar", speed = 44 })

function Boar:init()
  Thing.init(self)
  -- It smells the fox from 18 tiles away.
  local options = { cost = self.level:getCosts("cost"), diagonal = true, limit = 18 }
  self:add(kit.Timer()):every(0.4, function()
    self.path = kit.paths.find(self.level.map, self, self.scene.fox, options)
  end)
end

function Boar:update(dt)
  local x, interruption = self.x, self.scene.interruption
  if not self.path or interruption and interruption.status ~= "dead" then return end
  kit.paths.follow(self, self.path, self:stride(dt))
  self:face(self.x - x)
end

function Boar:onEnter()
  kit.sound.play("caught")
  self.scene.stage:restart()
end

local Apple = Thing:extend({ clip = "apple" })

function Apple:onEnter()
  kit.sound.play("apple")
  self.scene.picked = self.scene.picked + 1
  self:destroy()
end

local Owl = Thing:extend({ clip = "owl" })

function Owl:update()
  local scene = self.scene
  local isNear = math.abs(scene.fox.x - self.x) + math.abs(scene.fox.y - self.y) < 56
  if not (isNear and scene.input:pressed("talk")) then return end
  scene:interrupt(kit.Dialogue({
    { speaker = "owl.name", text = "owl.task", choices = { "owl.ask", { text = "owl.bye", finish = true } } },
    { speaker = "owl.name", text = "owl.advice" },
    values = { count = scene:applesLeft() }, action = "talk",
  }))
end

local Gate = Thing:extend({ clip = "shut" })

function Gate:update()
  self.animation:play(self.scene:applesLeft() == 0 and "open" or "shut")
  self.scene.fox.x = math.min(self.scene.fox.x, self.x) -- The gate is a gap in the right hedge.
end

function Gate:onStay()
  if self.animation.clip == "open" then self.scene:finish(self.leadsTo) end
end

return { Fox = Fox, Boar = Boar, Apple = Apple, Owl = Owl, Gate = Gate }
