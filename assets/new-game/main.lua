-- Move the ball with the arrow keys or a gamepad, and collect the coins.
-- Under `runtime --watch`, change a colour or a size below and save: the game goes on with the change.
local kit = require("kit")

-- The game always has this size. It is scaled to fit the window.
local WIDTH, HEIGHT = 800, 600
kit.screen.set({ width = WIDTH, height = HEIGHT })

-- A colour is red, green and blue, each from 0 to 1.
love.graphics.setBackgroundColor(0.1, 0.11, 0.2)

-- An actor is a thing in the game. The kit calls its functions, such as init, update and draw.
local Coin = kit.Actor:extend()

function Coin:init()
  self:add(kit.Collider({ radius = 12, layer = "coin" }))
end

function Coin:draw(x, y)
  love.graphics.setColor(1, 0.8, 0.25)
  love.graphics.circle("fill", x, y, 12)
end

local Ball = kit.Actor:extend({ speed = 300 }) -- Pixels a second.

function Ball:init()
  self:add(kit.Collider({ radius = 24, hits = { "coin" } }))
end

-- dt is the time since the last frame, in seconds.
function Ball:update(dt)
  local input = self.scene.input
  self.x = (self.x + input:axis("left", "right") * self.speed * dt) % WIDTH
  self.y = (self.y + input:axis("up", "down") * self.speed * dt) % HEIGHT
end

-- Runs when the ball touches a coin.
function Ball:onEnter(other)
  other.actor:destroy()
  self.scene.score = self.scene.score + 1
  self.scene:add(Coin({ x = love.math.random(40, WIDTH - 40), y = love.math.random(80, HEIGHT - 40) }))
end

function Ball:draw(x, y)
  love.graphics.setColor(0.4, 0.8, 1)
  love.graphics.circle("fill", x, y, 24)
end

-- A scene is one screen of the game.
local Play = kit.Scene:extend({ score = 0 })

function Play:enter()
  self.ball = self:add(Ball({ x = 400, y = 300 }))
  self:add(Coin({ x = 600, y = 300 }))
end

function Play:onPress(action)
  if action ~= "pause" then return end
  self:add(kit.ui.Menu({
    kit.ui.Button({ text = "Go on", onPress = function(button) button.menu:destroy() end }),
    kit.ui.Button({ text = "Start again", onPress = function() self.stage:restart() end }),
    kit.ui.Button({ text = "Quit", onPress = function() love.event.quit() end }),
    onBack = function(menu) menu:destroy() end,
  }))
end

function Play:drawOverlay()
  love.graphics.setFont(kit.assets.font(24))
  love.graphics.print("Coins: " .. self.score, 20, 16)
  if self.score == 0 then love.graphics.printf("Move with the arrow keys", 0, 520, WIDTH, "center") end
end

local input = kit.Input({
  actions = {
    left = { "left", "pad:leftx-" },
    right = { "right", "pad:leftx+" },
    up = { "up", "pad:lefty-" },
    down = { "down", "pad:lefty+" },
    pause = { "escape", "pad:start" },
  },
})

kit.Stage({ input = input }):run(Play())
