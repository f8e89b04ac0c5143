local test = require("runtime.test")

test.moveMouse(480, 300)
test.equal(test.get("mouse"), { 480, 300 })

for number, name in ipairs({ "Lens", "Night", "Handheld" }) do
  test.press(tostring(number))
  test.equal(test.get("chosen").name, name)
  -- A block that lies on the border between two shades may get either, depending on the driver.
  test.picture(name:lower(), name == "Handheld" and 0.01 or 0)
end
