local t = ...
local kit = require("harness.kit")
local Player = require("harness.player")
local utf8 = require("utf8")
local ui = kit.ui

local function open(fields, actions)
  local player, field = Player(actions), ui.TextField(fields)
  return player, field, player:show(ui.Menu({ field, ui.Button({ text = "ok" }) }))
end

t.test("the caret and deleting go by whole characters", function()
  local log = {}
  local player, field = open({ value = "aé한e\204\129", onSubmit = function(_, value) log[#log + 1] = value end })
  player:press("backspace left")
  player:type("x")
  player:press("home delete end space")
  player:type(" ")
  player:press("return")
  t.equal({ field.value, log }, { "éx한 ", { "éx한 " } })
  player:hold("backspace")
  player:wait(1)
  t.equal(field.value, "")
end)

t.test("selections are cut, copied, pasted and typed over", function()
  local player, field = open({ value = "one two three" })
  player:press("lctrl+left lctrl+lshift+left lctrl+x end lctrl+v")
  t.equal({ field.value, player.clipboard }, { "one threetwo ", "two " })
  player:press("lgui+a lgui+c")
  player:type("z")
  t.equal({ field.value, player.clipboard }, { "z", "one threetwo " })
  player.clipboard, field.maxLength = "가\r\n나다라\n", 5
  player:press("home lctrl+v")
  player:type("q")
  t.equal(field.value, "가 나다z")
  player:press("lctrl+backspace lctrl+ralt+v")
  t.equal(field.value, "가 z")
end)

t.test("the mouse and a finger place the caret and select", function()
  local player, field = open({ value = "abcdef" })
  local x, y = player:find("abcdef")
  player:tap(x, y)
  player:type("<")
  player:mouseDown(x + kit.words.font(12):getWidth("<ab"), y)
  player:moveMouse(319, y)
  player:mouseUp()
  player:type(">")
  t.equal(field.value, "<ab>")
end)

t.test("a composition is shown, owns the keys, and is kept when the focus leaves", function()
  local player, field, menu = open({ value = "a" })
  player:send("textedited", "하", 0, 1)
  player:press("backspace down")
  t.check(player:sees("a하") and field.value == "a" and field.focused)
  player:type("한")
  player:send("textedited", "글", 0, 1)
  player:click(player:at(menu:getChildren()[2]))
  t.equal(field.value, "a한글")
end)

t.test("text input is on only while a field has the keys, and then as it was", function()
  for _, before in ipairs({ false, true }) do
    Player()
    love.keyboard.setTextInput(before)
    local player, _, menu = open({})
    local seen = { love.keyboard.hasTextInput() }
    for index, change in ipairs({
      function() player:press("tab") end, function() player:press("up") end,
      function() menu.visible = false end, function() menu.visible = true end, function() menu:destroy() end,
    }) do
      change()
      player:frame()
      seen[index + 1] = love.keyboard.hasTextInput()
    end
    t.equal(seen, { true, before, true, before, true, before })
  end
end)

t.test("a phone's keyboard waits for a tap, and goes at Enter", function()
  local player, field = Player(), ui.TextField()
  love.keyboard.setTextInput(false)
  player.isOnPhone = true
  player:show(ui.Menu({ field }))
  t.check(not love.keyboard.hasTextInput())
  player:tap(player:at(field))
  t.check(love.keyboard.hasTextInput())
  player:type("a")
  player:press("return")
  t.check(not love.keyboard.hasTextInput() and field.value == "a")
end)

t.test("the key that opens a field is not typed, and typing starts no action", function()
  local player, field = Player({ left = { "a" } }), ui.TextField()
  function player.scene:keypressed(key)
    if key == "t" then self:add(ui.Menu({ field, modal = false })) end
  end
  player:hold("t")
  player:type("t")
  player:type("t")
  player:letGo("t")
  player:hold("a")
  player:type("a")
  t.check(not player.input:held("left"))
  player:hold("t")
  player:type("t")
  t.equal(field.value, "at")

  player, field = Player(), ui.TextField()
  player:show(ui.Menu({ ui.Button({ onPress = function(button) button.menu:focus(field) end }), field }))
  player:hold("space")
  player:letGo("space")
  player:type(" ")
  t.check(field.focused and field.value == "")
end)

t.test("a gamepad alone types a name", function()
  local submitted
  local player, field = open({ maxLength = 4, onSubmit = function(_, value) submitted = value end })
  player:press("pad:a pad:a pad:dpright pad:a pad:a pad:x pad:dpup pad:a pad:dpdown pad:a")
  t.check(field.value:find("^AB[a-c]$"), field.value)
  player:press("pad:b")
  t.check(not submitted and not player:sees("Done"))
  field.letters, field.value = { "가나" }, ""
  player:press("pad:a pad:dpright pad:a pad:dpdown pad:a")
  t.equal({ submitted, #player.scene:all() }, { "나", 1 })
end)

t.test("a long text scrolls with its caret, and only what shows is drawn", function()
  local player = open({ value = "start" .. ("é-"):rep(20000) .. "end" })
  t.check(player:sees("end") and #table.concat((player:read())) < 200)
  player:press("home")
  t.check(player:sees("start") and not player:sees("end"))
end)

t.test("a hook may rewrite the value", function()
  local player, field = open({ onChange = function(self, value) self.value = value:upper():gsub("%d", "") end })
  for letter in ("a1c"):gmatch(".") do player:type(letter) end
  player:press("left")
  player:type("b")
  player:type("b")
  t.equal(field.value, "ABBC")
end)

t.test("random editing agrees with a list of characters", function()
  local player, field = open({ maxLength = 8 })
  local random, letters, model, caret = love.math.newRandomGenerator(4), { "a", "é", "語", "😀", " " }, {}, 0
  local keys = {
    left = function() caret = math.max(0, caret - 1) end, right = function() caret = math.min(#model, caret + 1) end,
    home = function() caret = 0 end, delete = function() table.remove(model, caret + 1) end,
    backspace = function() caret = table.remove(model, caret) and caret - 1 or 0 end,
  }
  for _ = 1, 600 do
    local key = ({ "left", "right", "home", "delete", "backspace" })[random:random(9)]
    local letter = letters[random:random(#letters)]
    if key then
      player:press(key)
      keys[key]()
    else
      player:type(letter)
      if #model < 8 then
        caret = caret + 1
        table.insert(model, caret, letter)
      end
    end
    t.check(field.value == table.concat(model) and utf8.len(field.value) <= 8)
  end
end)

t.test("a field under another scene lets go of the text input, and takes it back", function()
  Player()
  love.keyboard.setTextInput(false)
  local player, field = open({})
  player.stage:push(kit.Scene())
  t.check(not love.keyboard.hasTextInput())
  player.stage:pop()
  player:frame()
  player:type("a")
  t.equal({ love.keyboard.hasTextInput(), field.value }, { true, "a" })
end)
