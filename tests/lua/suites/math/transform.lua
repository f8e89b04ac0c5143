local t = ...
local newTransform = love.math.newTransform

t.test("constructors", function()
  t.record(newTransform():getMatrix())
  t.record(newTransform(1, 2, 0.3, 4):getMatrix())
  t.record(newTransform(1, 2, 0.3, 4, 5, 6, 7, 0.8, 0.9):getMatrix())
  t.record(newTransform(1, 2):setTransformation(nil, 3, 1, 2, 3, 4, 5, 6, 7):getMatrix())
  t.fails("number expected", newTransform, 1)
end)

t.test("steps chain", function()
  local transform = newTransform()
  t.equal(transform:translate(3, 4):rotate(0.5):scale(2):scale(1, 3):shear(0.2, 0.1), transform)
  t.record(transform:getMatrix())
  t.record(transform:transformPoint(5, 6))
  t.record(transform:inverseTransformPoint(5, 6))
  t.record(transform:translate(1, 1):inverseTransformPoint(5, 6))
  t.record(transform:inverse():getMatrix())
  t.record(transform:reset():getMatrix())
end)

t.test("combining", function()
  local first, second = newTransform(1, 2, 3), newTransform(4, 5, 0, 2)
  t.record((first * second):getMatrix())
  t.record(first:clone():apply(second):getMatrix())
  t.record(first:apply(first):getMatrix())
  t.fails("Transform expected", first.apply, first, 2)
end)

t.test("setMatrix", function()
  local flat = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 }
  local nested = { { 1, 2, 3, 4 }, { 5, 6, 7, 8 }, { 9, 10, 11, 12 }, { 13, 14, 15, 16 } }
  local transform = newTransform(1, 2, 3)
  t.record(transform:isAffine2DTransform())
  for _, numbers in ipairs({ flat, { flat }, { nested } }) do
    t.record(transform:setMatrix(unpack(numbers)):getMatrix())
    t.record(transform:setMatrix("column", unpack(numbers)):getMatrix())
  end
  t.record(transform:isAffine2DTransform(), transform:transformPoint(1, 2))
  t.fails("Invalid matrix layout", transform.setMatrix, transform, "diagonal", flat)
  t.fails("number expected", transform.setMatrix, transform, { 1, 2, 3 })
end)
