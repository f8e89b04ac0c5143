local test = require("runtime.test")

test.moveMouse(480, 300)
test.equal(test.get("mouse"), { 480, 300 })

for number, name in ipairs({ "Lens", "Night", "Handheld" }) do
  test.press(tostring(number))
  test.equal(test.get("chosen").name, name)
  test.picture(name:lower(), 1)
end
