local t = ...
local noise = love.math.noise

for dimensions = 1, 4 do
  t.test(dimensions .. " dimensions", function()
    local generator, point = love.math.newRandomGenerator(dimensions), {}
    for _, scale in ipairs({ 1, 300, 1e6 }) do
      local sum = 0
      for _ = 1, 5000 do
        for axis = 1, dimensions do point[axis] = (generator:random() * 2 - 1) * scale end
        sum = sum + noise(unpack(point))
      end
      t.recordWithin(0, sum, noise(unpack(point)))
    end
    for _, whole in ipairs({ -2, 0, 3 }) do t.recordWithin(0, noise(unpack({ whole, 1, 0.5, 0 }, 1, dimensions))) end
  end)
end

t.test("trailing nils do not count", function()
  t.equal(noise(0.3, 0.7, nil, nil), noise(0.3, 0.7))
end)

t.ours("bad coordinates", function()
  t.fails("number expected", noise)
  t.fails("number expected", noise, 1, nil, 3)
  t.equal(noise("0.3", "0.7"), noise(0.3, 0.7))
  for _, wild in ipairs({ 0 / 0, 1 / 0, -1 / 0, -1e30 }) do
    for _, value in ipairs({ noise(wild), noise(wild, wild), noise(1, 1, 1, wild) }) do
      t.equal(type(value), "number")
    end
  end
end)
