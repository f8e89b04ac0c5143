-- Saves and translations.
local kit = require("kit")

local function inventory(count)
  local items = {}
  for index = 1, count do items[index] = { name = "item " .. index, weight = index / 7, tags = { "old", "rare" } } end
  return { items = items }
end

local function prepareWrite(count)
  local saves, data = kit.Saves(), inventory(count)
  return function() assert(saves:write("bench", data)) end
end

local function prepareRead(count)
  prepareWrite(count)()
  return function() assert(kit.Saves():read("bench")) end
end

local function prepareWords(count)
  local texts, keys = {}, {}
  for index = 1, count do
    keys[index] = "line" .. index
    texts[keys[index]] = { one = "{count} coin for {name}", other = "{count} coins for {name}" }
  end
  return function()
    kit.words.add("en", texts)
    for index, key in ipairs(keys) do kit.words.get(key, { count = index, name = "Ann" }) end
  end
end

return {
  { name = "write a save of items", size = 2000, prepare = prepareWrite },
  { name = "read it", size = 2000, prepare = prepareRead },
  { name = "add texts and get each", size = 2000, prepare = prepareWords },
}
