-- restarts COUNT: restarts with one of every object, an open file and a waiting thread.
-- Each run prints its MiB of memory, its threads and its open files.
local objects, process = require("objects"), require("process")

return function(count)
  local run = tonumber(love.filesystem.read("runs") or 0) + 1
  love.filesystem.write("runs", tostring(run))
  for _, use in pairs(objects) do use(1) end
  love.graphics.newCanvas():newImageData()

  local file, ready = love.filesystem.newFile("open", "w"), love.thread.newChannel()
  love.thread.newThread("local ready = ...\nready:push(true) love.thread.newChannel():demand()"):start(ready)
  ready:demand()
  file:write("unflushed")
  print(process.summary())
  return run <= tonumber(count) and "restart" or 0
end
