-- usage: ENGINE benches/kit [PART...]
-- Times each case of `parts` at its size and at ten times that. A case's `prepare(size)` returns the job to time.
local RUNS = 5

-- The checkout's kit, since LÖVE has none.
local root = love.filesystem.getSource() .. "/../../"
package.path = ("%slua/?.lua;%slua/?/init.lua;%s"):format(root, root, package.path)

-- Processor time, which other programs on the machine disturb less than they do the wall clock.
local function median(case, size)
  local job, times = case.prepare(size), {}
  job()
  for run = 1, RUNS do
    love.event.pump()
    collectgarbage()
    local start = os.clock()
    job()
    times[run] = (os.clock() - start) * 1000
  end
  table.sort(times)
  return times[math.ceil(RUNS / 2)]
end

function love.load(names)
  if #names == 0 then names = love.filesystem.getDirectoryItems("parts") end
  print(("%-50s %9s %9s %9s %7s"):format("", "size", "ms", "ms at 10x", "growth"))
  for _, name in ipairs(names) do
    local part = name:gsub("%.lua$", "")
    for _, case in ipairs(require("parts." .. part)) do
      local small, large = median(case, case.size), median(case, case.size * 10)
      print(("%-50s %9d %9.2f %9.2f %7.1f"):format(part .. ": " .. case.name, case.size, small, large, large / small))
    end
  end
  love.event.quit()
end
