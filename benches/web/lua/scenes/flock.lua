-- Nearly all Lua: birds with vector objects find their neighbours through a grid, and a few are drawn.
local Vector = {}
Vector.__index = Vector
local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector.__sub(a, b) return vector(a.x - b.x, a.y - b.y) end
function Vector.__mul(a, factor) return vector(a.x * factor, a.y * factor) end
function Vector:length() return math.sqrt(self.x * self.x + self.y * self.y) end

local CELL = 40
local function cellOf(position, dx, dy)
  return (math.floor(position.x / CELL) + dx) * 100 + math.floor(position.y / CELL) + dy
end

local function steer(bird, grid)
  local push = vector(0, 0)
  for dx = -1, 1 do
    for dy = -1, 1 do
      for _, other in ipairs(grid[cellOf(bird.position, dx, dy)] or {}) do
        local away = bird.position - other.position
        local distance = away:length()
        if distance > 0 and distance < CELL then push = push + away * (1 / (distance * distance)) end
      end
    end
  end
  local velocity = bird.velocity + push
  bird.velocity = velocity * (2 / math.max(velocity:length(), 0.01))
end

return function(scale)
  local birds = {}
  for index = 1, 1000 * scale do
    birds[index] = { position = vector(index * 37 % 800, index * 61 % 599), velocity = vector(math.cos(index), 1) }
  end
  return function()
    local grid = {}
    for _, bird in ipairs(birds) do
      local key = cellOf(bird.position, 0, 0)
      grid[key] = grid[key] or {}
      table.insert(grid[key], bird)
    end
    for index, bird in ipairs(birds) do
      steer(bird, grid)
      bird.position = vector((bird.position.x + bird.velocity.x) % 800, (bird.position.y + bird.velocity.y) % 600)
      if index <= 50 then love.graphics.rectangle("fill", bird.position.x, bird.position.y, 3, 3) end
    end
  end
end
