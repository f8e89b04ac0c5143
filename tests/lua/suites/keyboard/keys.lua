local t = ...
local keyboard = love.keyboard

t.test("keys and scancodes of a US keyboard", function()
  local names = "a z 0 9 f1 f12 return escape space - = [ ] \\ ; ' ` , . / left kp0 kp. kpenter lshift rctrl unknown"
  for name in names:gmatch("%S+") do
    t.record(keyboard.getKeyFromScancode(name), keyboard.getScancodeFromKey(name))
  end
  t.record(keyboard.getKeyFromScancode("acback"), keyboard.getScancodeFromKey("apphome"))
  t.record(keyboard.getKeyFromScancode("lang1"), keyboard.getScancodeFromKey("!"))
end)

t.test("nothing is down", function()
  t.record(keyboard.isDown(), keyboard.isDown("a", "?"), keyboard.isDown({ "a", 1 }), keyboard.isScancodeDown("kp "))
end)

t.test("wrong names", function()
  t.recordError(keyboard.isDown, "a", "A")
  t.recordError(keyboard.isDown, { " " })
  t.recordError(keyboard.isScancodeDown, "!")
  t.recordError(keyboard.getScancodeFromKey, "nonus#")
  t.fails("string expected", keyboard.isDown, nil)
end)

t.test("settings", function()
  t.record(keyboard.hasKeyRepeat(), keyboard.hasTextInput(), keyboard.hasScreenKeyboard())
  keyboard.setKeyRepeat(true)
  keyboard.setTextInput(false)
  t.record(keyboard.hasKeyRepeat(), keyboard.hasTextInput())
  keyboard.setTextInput(true, 1, 2, 3, 4)
  t.record(keyboard.hasTextInput())
  t.fails("number expected", keyboard.setTextInput, true, 1)
  t.fails("boolean expected", keyboard.setKeyRepeat, 1)
end)
