local t = ...
local mouse = love.mouse

t.test("buttons", function()
  t.record(mouse.isDown(), mouse.isDown(1, 2, 0, -1), mouse.isDown({ 3 }))
  t.fails("number expected", mouse.isDown, "l")
end)

t.test("visibility", function()
  t.record(mouse.isVisible(), mouse.isGrabbed(), mouse.getRelativeMode(), mouse.isCursorSupported())
  mouse.setVisible(false)
  t.record(mouse.isVisible())
end)

t.test("system cursors", function()
  for name in ("arrow ibeam wait crosshair waitarrow sizenwse sizenesw sizewe sizens sizeall no hand"):gmatch("%S+") do
    t.record(mouse.getSystemCursor(name):getType())
  end
  t.record(mouse.getCursor())
  mouse.setCursor(mouse.getSystemCursor("hand"))
  t.record(mouse.getCursor(), rawequal(mouse.getCursor(), mouse.getSystemCursor("hand")))
  mouse.setCursor()
  t.record(mouse.getCursor())
  t.fails("Invalid system cursor type", mouse.getSystemCursor, "finger")
end)

t.test("image cursors", function()
  local pixels = love.image.newImageData(8, 8)
  local cursor = mouse.newCursor(pixels, 7, 7)
  t.record(cursor:type(), cursor:getType(), mouse.newCursor(pixels:encode("png")):getType())
  mouse.setCursor(cursor)
  cursor:release()
  t.record(mouse.getCursor():getType())
  t.failsInOurWords("[8, 0] lies outside the 8x8 cursor", mouse.newCursor, pixels, 8, 0)
  t.failsInOurWords("0 or more expected, got -1", mouse.newCursor, pixels, 0, -1)
  t.fails("missing.png", mouse.newCursor, "missing.png")
end)

t.ours("the position is whole and inside the window", function()
  mouse.setPosition(10.7, 20)
  mouse.setX(11)
  t.equal({ mouse.getPosition() }, { 11, 20 })
  mouse.setY(1 / 0)
  t.equal({ mouse.getX(), mouse.getY() }, { 11, 239 })
  mouse.setPosition(0 / 0, -5)
  t.equal({ mouse.getPosition() }, { 0, 0 })
end)

t.ours("grab and relative mode", function()
  mouse.setGrabbed(true)
  t.equal({ mouse.isGrabbed(), mouse.setRelativeMode(true), mouse.getRelativeMode() }, { true, true, true })
end)
