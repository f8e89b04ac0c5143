-- Prints the median milliseconds of each way to save. Runs on LÖVE too.
local fs, now = love.filesystem, love.timer.getTime

local function time(name, save)
  local times = {}
  for index = 1, 101 do
    local began = now()
    save(index)
    times[index] = (now() - began) * 1000
  end
  table.sort(times)
  print(("%-24s %.3f"):format(name, times[51]))
  fs.remove("save")
end

local small, large = ("x"):rep(1000), ("x"):rep(1e6)
time("write, 1 kB", function(index) assert(fs.write("save", small .. index)) end)
time("write, 1 MB", function(index) assert(fs.write("save", large .. index)) end)
time("write, 1 kB, unchanged", function() assert(fs.write("save", small)) end)
time("append, 1 kB", function() assert(fs.append("save", small)) end)
time("File, 100 writes", function()
  local file = assert(fs.newFile("save", "w"))
  for _ = 1, 100 do file:write("ten bytes\n") end
  assert(file:close())
end)
love.event.quit()
