local t = ...
local kit = require("harness.kit")

local read, write = love.filesystem.read, love.filesystem.write

t.test("a table comes back whole, with keys of any kind", function()
  local data = {
    name = "용사", best = math.huge, list = { 1, 2, {} }, opened = { [7] = true, [-1.5] = false, ["7"] = "text" },
    mixed = { "first", size = 1, [true] = 2, ["[1]"] = 3, ["["] = 4 },
  }
  t.equal({ kit.Saves():write(1, data) }, { true })
  t.equal(kit.Saves():read(1), data)
  t.equal({ kit.Saves():read(2) }, {})
end)

t.test("a save of the first format opens", function()
  love.filesystem.createDirectory("stored")
  write("stored/slot-%41nn.json",
    '\239\187\191{"version": 1, "data": {\r\n "[3]": "three", "[[x": [1, 1e999]\r\n}}\r\n')
  t.equal(kit.Saves({ folder = "stored" }):read("Ann"), { [3] = "three", ["[x"] = { 1, math.huge } })
end)

t.test("slots have any name, and are listed and deleted", function()
  local saves, slots = kit.Saves({ folder = "many/slots" }), { 2, 10, "../up", "007", "Bob", "bob", "con", "저장 1" }
  for index, slot in ipairs(slots) do t.check(saves:write(slot, { index })) end
  write("many/slots/notes.txt", "")
  t.equal(saves:list(), slots)
  for index, slot in ipairs(slots) do t.equal(saves:read(slot), { index }) end
  t.equal({ saves:delete("bob"), saves:delete("bob"), saves:read("Bob"), #saves:list() }, { true, true, { 5 }, 7 })
  t.fails("A slot must be a whole number, or a name", saves.read, saves, 1.5)
  t.fails("A slot must be", saves.write, saves, nil, {})
end)

t.test("an old save is migrated one version at a time, and kept", function()
  kit.Saves({ folder = "aging" }):write(1, { gold = 5 })
  local old = read("aging/slot-1.json")
  local saves = kit.Saves({
    folder = "aging", version = 3,
    migrate = function(data, from)
      if from == 1 then data.coins, data.gold = data.gold, nil end
      if from == 2 then return { purse = data } end
    end,
  })
  t.equal(saves:read(1), { purse = { coins = 5 } })
  t.check(saves:write(1, { purse = { coins = 6 } }) and saves:write(1, { purse = { coins = 7 } }))
  t.equal({ saves:read(1), (read("aging/kept/slot-1.1.json")) }, { { purse = { coins = 7 } }, old })
  t.equal(love.filesystem.getDirectoryItems("aging/kept"), { "slot-1.1.json" })
  t.equal({ kit.Saves({ folder = "aging" }):read(1) },
    { nil, "aging/slot-1.json: it is of version 3, from a newer game than this one" })
  t.equal({ kit.Saves({ folder = "aging", version = 4, migrate = function() error("oh", 0) end }):read(1) },
    { nil, "aging/slot-1.json: migrating from version 3 failed: oh" })
end)

t.test("a damaged save is reported, never run, and kept when its slot is written", function()
  local saves = kit.Saves({ folder = "hurt" })
  for number, case in ipairs({
    { '{"version": 1, "data": {"a"', ":1: expected ':', but the text ends" },
    { "rawset(_G, 'wasRun', true) return {}", ":1: expected a value, not 'rawset'" },
    { "", ":1: expected a value, but the text ends" },
    { "\0\0\0\0", ":1: expected a value, but found a stray character" },
    { '{"data": {}}', ": a save must have a version and data" },
  }) do
    t.check(saves:write(1, { fine = true }))
    write("hurt/slot-1.json", case[1])
    -- Every other one is written over unread.
    if number % 2 == 1 then t.equal({ saves:read(1) }, { nil, "hurt/slot-1.json" .. case[2] }) end
    t.check(saves:write(1, {}))
    t.equal(read(("hurt/kept/slot-1.%d.json"):format(number)), case[1])
  end
  t.equal({ rawget(_G, "wasRun"), saves:list() }, { nil, { 1 } })
end)

t.test("a write that fails changes nothing", function()
  local saves = kit.Saves({ folder = "steady" })
  saves:write(1, { level = 2 })
  t.fails("JSON cannot hold data.hero.draw: it is a function", saves.write, saves, 1, { hero = { draw = print } })
  t.fails("has the key a table", saves.write, saves, 1, { [{}] = 1 })
  t.equal(saves:read(1), { level = 2 })
  write("steady/slot-1.json", "damaged")
  write("steady/kept", "a file in the way")
  t.equal({ (saves:write(1, {})), (read("steady/slot-1.json")) }, { false, "damaged" })
end)

t.test("a full disk, which leaves half a file on LÖVE, loses no save", function()
  local saves = kit.Saves({ folder = "full" })
  saves:write(1, { level = 2 })
  function love.filesystem.write(path, text)
    write(path, text:sub(1, 60))
    return #text <= 60, "no space"
  end
  local long = { name = ("x"):rep(99) }
  local answers = { { saves:write(1, long) }, { saves:write(2, long) } }
  love.filesystem.write = write
  t.equal(answers, { { false, "no space" }, { false, "no space" } })
  t.equal({ saves:list(), saves:read(1) }, { { 1 }, { level = 2 } })
end)
