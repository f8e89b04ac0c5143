-- Prints the least CPU time of walking, searching and changing tables, in milliseconds.
local function objects(count)
  local list, set = {}, {}
  for index = 1, count do
    list[index] = {}
    set[list[index]] = index
  end
  return list, set
end

local function walk(set, times)
  local sum = 0
  for _ = 1, times do
    for _, value in pairs(set) do sum = sum + value end
  end
  return sum
end

local function isEmpty(set) return next(set) == nil end

local scenes = {}
for _, count in ipairs({ 1000, 10000 }) do
  local list, set = objects(count)
  local named = {}
  for index = 1, count do named[index .. ",0"] = index end
  local function scene(name, body) scenes[#scenes + 1] = { name = name .. "-" .. count, body = body } end

  scene("walk-strings", function() return walk(named, 2e6 / count) end)
  scene("walk-objects", function() return walk(set, 2e6 / count) end)
  scene("find-objects", function()
    local sum = 0
    for step = 1, 2e6 do sum = sum + set[list[step % count + 1]] end
    return sum
  end)
  scene("churn-objects", function()
    for step = 1, 2e5 do
      local index, fresh = step * 7919 % count + 1, {}
      set[list[index]], set[fresh], list[index] = nil, step, fresh
    end
  end)
  scene("drain-objects", function()
    for _ = 1, 1e4 / count do
      local own, open = objects(count)
      for _, key in ipairs(own) do
        open[key] = nil
        if isEmpty(open) then break end
      end
    end
  end)
end

for _, scene in ipairs(scenes) do
  local least = math.huge
  for _ = 1, 5 do
    collectgarbage()
    local start = os.clock()
    scene.body()
    least = math.min(least, os.clock() - start)
  end
  print(("%s %.2f"):format(scene.name, least * 1000))
end
