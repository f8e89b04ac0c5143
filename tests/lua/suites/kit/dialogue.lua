local t = ...
local kit = require("harness.kit")
local Player = require("harness.player")

local function talk(script, actions)
  local player = Player(actions)
  return player, player.scene:add(kit.Dialogue(script))
end

t.test("it types whole characters at its speed, at any frame rate", function()
  for _, dt in ipairs({ 1 / 4, 1 / 60, 1 / 1000 }) do
    local player, dialogue = talk({ "aé한e\204\129😀fghijkl", speed = 10 })
    t.equal({ dialogue:getText() }, { "", true })
    player:wait(0.5, dt)
    t.equal({ dialogue:getText() }, { "aé한e\204\129😀", true })
    player:wait(1, dt)
    t.equal({ dialogue:getText() }, { "aé한e\204\129😀fghijkl", false })
  end
end)

t.test("onType hears each letter, and at most one in a step", function()
  local heard = {}
  local player = talk({ "a é", { text = "xyz", speed = math.huge }, speed = 10,
    onType = function(_, letter) heard[#heard + 1] = letter end })
  player:wait(1)
  player:press("return")
  t.equal(heard, { "a", "é", "z" })
end)

t.test("by each device, a press completes the line and the next goes on", function()
  for _, way in ipairs({ "return", "space", "pad:a", "e", "pad:y", "click", "tap" }) do
    local ends = 0
    local player, dialogue = talk({ "first", "second", speed = 1, action = "use",
      onFinish = function() ends = ends + 1 end }, { use = { "e", "pad:y", "space" } })
    local function press()
      if player[way] then player[way](player, 20, 20) else player:press(way) end
      return (dialogue:getText())
    end
    player:frame()
    t.equal({ press(), press(), press(), ends }, { "first", "", "second", 0 })
    press()
    t.equal({ ends, dialogue.status }, { 1, "dead" })
  end
end)

t.test("the press that ends it does not open it again", function()
  local player, opened = Player({ use = { "space" } }), 0
  function player.scene:onPress()
    opened = opened + 1
    self:add(kit.Dialogue({ "hello", speed = 1 }))
  end
  player:press("space space space")
  t.equal({ opened, #player.scene:all() }, { 1, 0 })
end)

t.test("long lines are paged, and no word moves while it is typed", function()
  local text = ("Some wonderful words, 日本語の文章です。"):rep(8)
  local player, dialogue = talk({ text .. "\n\n", speed = 200, rows = 2 })
  local pages = {}
  while dialogue.status ~= "dead" do
    local before, isTyping = dialogue:getText()
    player:step()
    t.check(dialogue:getText():sub(1, #before) == before)
    if not isTyping then
      pages[#pages + 1] = before
      t.check(select(2, before:gsub("\n", "")) < 2)
      dialogue:advance()
    end
  end
  t.check(#pages > 2)
  t.equal((table.concat(pages):gsub("[ \n]", "")), (text:gsub(" ", "")))
end)

t.test("a change of font keeps the reader's place, and skips nothing", function()
  local numbers = {}
  for index = 1, 200 do numbers[index] = index end
  local player, dialogue = talk({ table.concat(numbers, " "), speed = math.huge })
  player:frame()
  player:press("space space")
  local first = dialogue:getText():match("%d+")
  dialogue.theme = { fontSize = 17 }
  player:frame()
  t.check(tonumber(first) > 50 and (" " .. dialogue:getText():match("[^\n]*") .. " "):find(" " .. first .. " "))
end)

t.test("choices are made by each device, and a script can be used again", function()
  local log = {}
  local script = {
    { speaker = "Owl", text = "Well?", choices = {
      { text = "secret", condition = function() return false end },
      { text = "no", finish = true },
      { text = "yes", jump = "thanks", onChoose = function() log[#log + 1] = "yes" end },
      "maybe",
    } },
    { text = "Think.", finish = true },
    { label = "thanks", text = "Thanks." },
    speed = math.huge,
  }
  for _, case in ipairs({
    { "down return", "Thanks." }, { "pad:dpup pad:a", "Think." }, { "space", false },
    { "click", "Thanks." }, { "tap", "Thanks." },
  }) do
    local player, dialogue = talk(script)
    player:frame()
    player:click(1, 1)
    t.equal(player:read(), { "Owl", "Well?", "no", "yes", "maybe" })
    if player[case[1]] then player[case[1]](player, player:find("yes")) else player:press(case[1]) end
    t.equal(dialogue.status ~= "dead" and dialogue:getText(), case[2])
  end
  t.equal({ log, #script, #script[1].choices }, { { "yes", "yes", "yes" }, 3, 4 })
end)

t.test("conditions, jumps and hooks steer it", function()
  local laps, said = 0, {}
  local player, dialogue = talk({
    { label = "top", onShow = function() laps = laps + 1 end },
    { text = "lap", jump = "top", condition = function() return laps < 3 end },
    { text = "never", onShow = function(self) self:jump("last") end },
    "skipped",
    { label = "last", text = "bye", choices = { { text = "hidden", condition = function() end } } },
    speed = math.huge,
  })
  player:step()
  while dialogue.status ~= "dead" do
    said[#said + 1] = dialogue:getText()
    player:press("return")
  end
  t.equal(said, { "lap", "lap", "bye" })
  local late = kit.Dialogue({ "one", { label = "two", text = "two" } })
  late:jump("two")
  t.equal(player.scene:add(late).line.text, "two")
  t.equal(select(2, talk({})).status, "dead")
end)

t.test("texts are translated with their values, also while they are shown", function()
  kit.words.add("en", { hello = "Hello, {name}", owl = "Owl" })
  kit.words.add("es", { hello = "Buenos días, {name}", owl = "Búho" })
  local player, dialogue = talk({
    { speaker = "owl", text = "hello", choices = { { text = "hello", values = { name = "owl" } } } },
    values = function() return { name = "Ada" } end,
  })
  player:wait(1)
  t.equal(player:read(), { "Owl", "Hello, Ada", "Hello, owl" })
  kit.words.setLanguage("es")
  local texts = player:read()
  kit.words.setLanguage("en")
  t.equal({ texts, select(2, dialogue:getText()) }, { { "Búho", "Buenos días, Ada", "Buenos días, owl" }, false })
end)

t.test("it waits under a newer menu", function()
  local player, dialogue = talk({ "later", speed = 10 })
  local menu = player:show(kit.ui.Menu({ kit.ui.Button() }))
  player:wait(1)
  player:press("return")
  t.equal(dialogue:getText(), "")
  menu:destroy()
  player:wait(1)
  t.equal(dialogue:getText(), "later")
end)

t.test("mistakes in a script are errors that name the line", function()
  t.fails("Line 2 of the dialogue jumps to 'nowhere'", kit.Dialogue,
    { "a", { text = "b", choices = { { text = "c", jump = "nowhere" } } } })
  t.fails("Lines 1 and 2 of the dialogue have the label 'a'", kit.Dialogue, { { label = "a" }, { label = "a" } })
  t.fails("speeker", kit.Dialogue, { { text = "a", speeker = "b" } })
  t.fails("line 1 of the dialogue, choice 2", kit.Dialogue, { { text = "a", choices = { "b", { txet = "c" } } } })
  t.fails("The condition of line 1 of the dialogue must be a function", kit.Dialogue, { { condition = false } })
  t.fails("Line 2 of the dialogue must be a string or a table, not nil", kit.Dialogue, { "a", nil, "b" })
  t.fails("speed must be a number above 0", kit.Dialogue, { speed = 0 })
  t.fails("onFinnish", kit.Dialogue, { onFinnish = print })
  t.fails("jumps in a circle through line 1", talk, { { label = "a" }, { jump = "a" } })
  t.fails("jumps in a circle", talk, { { label = "a", text = "b", onShow = function(self) self:jump("a") end } })
end)

t.test("values also fill in a text that is no key", function()
  local player, dialogue = talk({ "Well met, {name} {sigh}", values = { name = "Ada" } })
  player:wait(1)
  t.equal(dialogue:getText(), "Well met, Ada {sigh}")
end)
