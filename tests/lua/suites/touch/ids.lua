local t = ...

t.test("no finger is down", function()
  t.record(love.touch.getTouches())
  t.fails("touch id expected, got number", love.touch.getPosition, 1)
  t.fails("Invalid active touch ID", love.touch.getPressure, love.image.newImageData(1, 1):getPointer())
end)
