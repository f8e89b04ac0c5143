-- usage: LUA scenes.lua [NAME]. Prints the least CPU time of each scene in milliseconds. It is also plain Lua 5.1.
local scenes, order = {}, {}

local function scene(name, body) scenes[name], order[#order + 1] = body, name end

scene("calls", function()
  local function fibonacci(n) return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2) end
  return fibonacci(28)
end)

scene("arithmetic", function()
  local inside = 0
  for row = 0, 199 do
    for column = 0, 199 do
      local x, y, steps = 0, 0, 0
      while steps < 80 and x * x + y * y < 4 do
        x, y, steps = x * x - y * y + column / 100 - 1.5, 2 * x * y + row / 100 - 1, steps + 1
      end
      inside = inside + steps
    end
  end
  return inside
end)

scene("entities", function()
  local Body = {}
  Body.__index = Body
  function Body:move(dt) self.x, self.y = self.x + self.dx * dt, self.y + self.dy * dt end
  local Ball = setmetatable({}, Body)
  Ball.__index = Ball
  function Ball:update(dt)
    self:move(dt)
    if self.x < 0 or self.x > 800 then self.dx = -self.dx end
    self.y = math.max(0, math.min(600, self.y))
    self.cell = math.floor(self.x / 32)
  end
  local balls = {}
  for i = 1, 1000 do balls[i] = setmetatable({ x = i % 800, y = i % 600, dx = i % 90, dy = 5 }, Ball) end
  for _ = 1, 200 do
    for _, ball in ipairs(balls) do ball:update(1 / 60) end
  end
end)

scene("grid", function()
  local cells, following = {}, {}
  for y = 0, 101 do
    cells[y], following[y] = {}, {}
    for x = 0, 101 do cells[y][x], following[y][x] = (x * y) % 3 == 0 and 1 or 0, 0 end
  end
  for _ = 1, 30 do
    for y = 1, 100 do
      for x = 1, 100 do
        local count = cells[y - 1][x] + cells[y + 1][x] + cells[y][x - 1] + cells[y][x + 1] + cells[y - 1][x - 1]
        following[y][x] = (count == 3 or count == 2 and cells[y][x] == 1) and 1 or 0
      end
    end
    cells, following = following, cells
  end
end)

scene("vectors", function()
  local Vector = {}
  local function new(x, y) return setmetatable({ x = x, y = y }, Vector) end
  function Vector.__add(a, b) return new(a.x + b.x, a.y + b.y) end
  function Vector.__mul(a, k) return new(a.x * k, a.y * k) end
  local position, speed = new(0, 0), new(1, 2)
  for _ = 1, 120000 do position = position + speed * 0.5 end
end)

scene("particles", function()
  local live = {}
  for _ = 1, 300 do
    for _ = 1, 40 do
      local particle = {}
      particle.angle, particle.life, particle.x, particle.y = math.random() * 6, 20, 0, 0
      table.insert(live, particle)
    end
    for i = #live, 1, -1 do
      local particle = live[i]
      particle.x, particle.y = particle.x + math.cos(particle.angle), particle.y + math.sin(particle.angle) ^ 2
      particle.life = particle.life - 1
      if particle.life == 0 then live[i] = live[#live] table.remove(live) end
    end
  end
end)

scene("sets", function()
  local set, count = {}, 0
  for i = 1, 2000 do set[{}], set["key" .. i], set[i * 1000] = i, i, i end
  for _ = 1, 100 do
    for key, value in pairs(set) do
      if type(key) ~= "boolean" and set[key] == value then count = count + 1 end
    end
  end
end)

scene("strings", function()
  local parts, sum = {}, 0
  for i = 1, 20000 do parts[#parts + 1] = ("%d:%s"):format(i, "item" .. i % 100) end
  local text = table.concat(parts, " ")
  for i = 1, #text do sum = sum + text:byte(i) + (text:sub(i, i) == " " and 1 or 0) end
  for word in text:gmatch("%a+") do sum = sum + #word:upper() end
end)

scene("closures", function()
  local function apply(body, ...) return select(2, pcall(body, ...)) end
  local sum = 0
  for i = 1, 150000 do sum = apply(function(a, b) return a + b + i end, sum, 1) end
end)

scene("coroutines", function()
  local step = coroutine.wrap(function()
    for i = 1, math.huge do coroutine.yield(i) end
  end)
  for _ = 1, 400000 do step() end
end)

scene("sort", function()
  local items = {}
  for i = 1, 20000 do items[i] = { depth = i * 7919 % 20011 } end
  table.sort(items, function(a, b) return a.depth < b.depth end)
end)

if pcall(require, "ffi") then
  local ffi = require("ffi")
  scene("cdata", function()
    local heights, pixels = ffi.new("float[65536]"), ffi.new("struct { uint8_t r, g, b, a; }[65536]")
    for pass = 1, 4 do
      for i = 0, 65535 do
        local pixel = pixels[i]
        heights[i] = heights[i] + pass
        pixel.r, pixel.g, pixel.a = heights[i], pixel.b + 1, 255
      end
    end
  end)
end

for _, name in ipairs(... and { ... } or order) do
  local least = math.huge
  for _ = 1, 9 do
    collectgarbage()
    local start = os.clock()
    scenes[name]()
    least = math.min(least, os.clock() - start)
  end
  print(("%s %.1f"):format(name, least * 1000))
end
