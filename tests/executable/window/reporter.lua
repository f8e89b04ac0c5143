-- Prints every event, and runs the code that the test leaves in the file `order`.
io.stdout:setvbuf("line")

local function report(...)
  local words = { ... }
  for index = 1, select("#", ...) do
    local word = words[index]
    words[index] = type(word) == "userdata" and word:typeOf("File") and word:read() or tostring(word)
  end
  print(table.concat(words, " "))
end

for name in pairs(love.handlers) do
  love[name] = function(...) report(name, ...) end
end

function love.update()
  local file = io.open("order")
  if not file then return end
  local code = file:read("*a")
  file:close()
  os.remove("order")
  report("answer", assert(loadstring(code))())
end

function love.draw()
  love.graphics.clear(0, 0, 1)
  love.graphics.setColor(1, 0, 0)
  love.graphics.rectangle("fill", love.graphics.getWidth() - 10, love.graphics.getHeight() - 10, 10, 10)
end
