local t = ...
local kit = require("harness.kit")
local Player = require("harness.player")
local ui = kit.ui

--- A menu of buttons that note their presses.
local function buttons(player, count, fields)
  local log = {}
  fields = fields or {}
  for index = 1, count do
    fields[index] = ui.Button({ text = "B" .. index, data = index, onPress = function() log[#log + 1] = index end })
  end
  return player:show(ui.Menu(fields)), log, fields
end

t.test("a button is pressed once by each device", function()
  local player = Player()
  local _, log, all = buttons(player, 4)
  player:press("return down space pad:dpdown pad:a")
  player:click(player:at(all[4]))
  player:tap(player:at(all[2]))
  player:tilt("lefty", -1)
  player:tilt("lefty", 0)
  player:press("kpenter")
  t.equal(log, { 1, 2, 3, 4, 2, 1 })
end)

t.test("the focus goes round, and skips what is hidden or not enabled", function()
  local player, moves = Player(), {}
  local menu, log, all = buttons(player, 5, { onFocus = function(_, widget) moves[#moves + 1] = widget.data end })
  all[2].enabled, all[4].visible = false, false
  player:press("down tab down up lshift+tab home end")
  t.equal(moves, { 3, 5, 1, 5, 3, 1, 5 })
  player:click(player:at(all[2]))
  t.equal(log, {})
  menu:remove(all[5])
  player:frame()
  t.check(menu.focused == all[3] and all[3].focused and not all[5].focused)
  player:moveMouse(player:at(all[1]))
  t.check(menu.focused == all[1] and all[1].hovered)
  t.fails("Only a visible, enabled and focusable", menu.focus, menu, all[2])
end)

t.test("what is held repeats alike at any frame rate, stops at the end, and ignores the system's repeats", function()
  for _, control in ipairs({ "down", "pad:dpdown" }) do
    for _, dt in ipairs({ 1 / 30, 1 / 240 }) do
      local player = Player()
      local menu, log = buttons(player, 12)
      player:hold(control)
      player:send("keypressed", "down", "down", true)
      player:send("keypressed", "return", "return", true)
      player:wait(0.3, dt)
      t.equal({ menu.focused.data, log }, { 2, {} })
      player:wait(0.4, dt)
      t.equal(menu.focused.data, 6)
      player:wait(2, dt)
      t.equal(menu.focused.data, 12)
    end
  end
end)

t.test("a stick moves once a tilt, repeats while held, and is old news if tilted before", function()
  local player = Player()
  player:tilt("lefty", 0.9)
  local menu = buttons(player, 12)
  player:tilt("lefty", 1)
  player:wait(1)
  t.equal(menu.focused.data, 1)
  for _, position in ipairs({ 0, 0.3, 0.6, 0.5, 0.6, 0.9 }) do player:tilt("lefty", position) end
  t.equal(menu.focused.data, 2)
  player:wait(0.45)
  t.equal(menu.focused.data, 4)
  player:tilt("lefty", 0.1)
  player:wait(1)
  t.equal(menu.focused.data, 4)
end)

t.test("a press counts only where it began and ended", function()
  local player = Player()
  player:mouseDown(160, 120)
  local menu, log, all = buttons(player, 3)
  player:mouseUp()
  player:mouseDown(player:at(all[1]))
  t.check(all[1].held)
  player:moveMouse(player:at(all[2]))
  player:mouseUp()
  player:click(160, 120, 2)
  player:mouseDown(player:at(all[1]))
  all[1].enabled = false
  player:mouseUp()
  t.equal({ log, all[1].held }, { {}, false })

  menu:destroy()
  function player.scene:mousepressed()
    self:add(ui.Menu({ ui.Button({ text = "new", onPress = function() log[1] = "new" end }) }))
  end
  player:tap(160, 120)
  t.equal(log, {})
  player:tap(160, 120)
  t.equal(log, { "new" })
end)

t.test("a key that is let go under another scene does not stay held", function()
  local player = Player()
  local menu = buttons(player, 9)
  player:hold("down")
  player.stage:push(kit.Scene())
  player:letGo("down")
  player.stage:pop()
  player:wait(1)
  t.equal(menu.focused.data, 2)
end)

t.test("a menu keeps the game's actions and older menus from input, and a HUD does not", function()
  local player, backs, pauses = Player({ jump = { "space", "mouse:1" }, fire = { "f" } }), 0, 0
  local function fires(control, action)
    player:hold(control)
    player:step()
    local isHeld = player.input:held(action)
    player:letGo(control)
    player:step()
    return isHeld
  end
  local pause = ui.Button({ text = "II", focusable = false, onPress = function() pauses = pauses + 1 end })
  player:show(ui.Menu({ ui.Label({ text = 100 }), pause, anchor = "topLeft" }))
  t.check(fires("space", "jump"))
  player:mouseDown(player:at(pause))
  player:step()
  t.check(not player.input:held("jump"))
  player:mouseUp()
  player:tap(player:at(pause))
  t.equal(pauses, 2)

  local _, log = buttons(player, 1, { onBack = function() backs = backs + 1 end })
  t.check(not fires("f", "fire"))
  player:press("escape pad:b")
  local upper = player:show(ui.Menu({ ui.Button({ text = "sure?" }), anchor = "bottom" }))
  player:press("escape return")
  player:click(160, 120)
  player:click(player:at(pause))
  t.equal({ backs, log, pauses }, { 2, {}, 2 })
  upper.visible = false
  player:press("return")
  t.equal(log, { 1 })
  player.scene:clear()
  buttons(player, 1, { modal = false })
  t.check(fires("f", "fire") and not fires("space", "jump"))
end)

t.test("the widgets of a menu that is gone serve another", function()
  local player = Player()
  local menu, log, all = buttons(player, 2)
  player:press("down")
  menu:destroy()
  local second = player:show(ui.Menu(all))
  player:press("return")
  t.equal({ log, all[2].focused, second.modal }, { { 1 }, false, true })
  second.modal = false
  player:frame()
  player:frame()
  t.equal(second.modal, false)
end)

t.test("a slider moves by clean steps, and follows a drag", function()
  local player, log = Player(), {}
  local slider = ui.Slider({ text = "music", step = 0.1, onChange = function(_, value) log[#log + 1] = value end })
  player:show(ui.Menu({ slider }))
  player:press("left right right pad:dpright")
  t.equal(log, { 0.1, 0.2, 0.3 })
  player:click(player:at(slider, 0.05))
  slider.value = 0.47
  player:press("left")
  player:mouseDown(player:at(slider, 0.99))
  player:moveMouse(-50, 0)
  player:mouseUp()
  t.equal(log, { 0.1, 0.2, 0.3, 0.4, 1, 0 })
  slider.min, slider.max, slider.step = -5, 6, 3
  player:touch(player:at(slider, 0.6))
  player:touch(319, 120)
  player:lift()
  t.equal(slider.value, 6)
  player:press("left")
  t.equal(slider.value, 4)
end)

t.test("toggles and choices change once by each device", function()
  local player, log = Player(), {}
  local function note(_, value) log[#log + 1] = value end
  local toggle = ui.Toggle({ text = "on", onChange = note })
  local choice = ui.Choice({ text = "size", items = { "S", "M", "L" }, onChange = note })
  player:show(ui.Menu({ toggle, choice }))
  player:press("space pad:a down left right return")
  player:tap(player:at(toggle))
  player:click(player:at(choice, 0.95))
  player:tap(player:at(choice, 0.55))
  t.equal(log, { true, false, 3, 1, 2, true, 3, 2 })
  choice.items = { "only" }
  t.check(player:sees("only") and choice.value == 1)
end)

t.test("a list of a million draws its rows in view, and is worked by each device", function()
  local player, items, pressed = Player(), {}, {}
  for index = 1, 1e6 do items[index] = index end
  local list = ui.List({ items = items, rows = 3, onPress = function(_, index) pressed[#pressed + 1] = index end })
  local menu = player:show(ui.Menu({ list, ui.Button() }))
  t.equal(player:read(), { "1", "2", "3", "" })
  player:press("down pagedown pad:rightshoulder pad:a end up return")
  t.equal(player:read(), { "999998", "999999", "1000000", "" })
  player:click(player:find("999998"))
  list.value = 500
  player:tap(player:find("501"))
  t.equal(pressed, { 8, 999999, 999998, 501 })
  player:send("wheelmoved", 0, -10)
  t.check(not player:sees("501") and list.value == 501)
  player:mouseDown(player:at(list, 0.98, 0.5))
  player:moveMouse(0, 0)
  player:mouseUp()
  t.equal(player:read()[1], "1")
  player:press("pad:dpright")
  t.check(menu.focused ~= list)
  list.items = {}
  player:press("up return")
  t.equal({ player:read(), #pressed }, { { "" }, 4 })
end)

t.test("a tall menu keeps the focus in view, and a finger scrolls it without changing anything", function()
  local player, changes, sliders = Player(), 0, {}
  for index = 1, 40 do sliders[index] = ui.Slider({ text = index, onChange = function() changes = changes + 1 end }) end
  local menu = player:show(ui.Menu(sliders))
  for _ = 1, 45 do
    player:press("down")
    local _, y = player:at(menu.focused)
    t.check(y > 10 and y < 230)
  end
  player:press("home")
  local x, before = player:at(sliders[1], 0.8)
  for y = 200, 100, -20 do player:touch(x, y) end
  player:lift()
  local _, after = player:at(sliders[1])
  t.check(after <= before - 100)
  player:wait(2)
  t.check(select(2, player:at(sliders[1])) < after - 50, "it glides on")
  t.equal(changes, 0)
end)

t.test("keys scroll through long text", function()
  local player = Player()
  local text = ("line\n"):rep(30) .. "middle" .. ("\nline"):rep(30)
  local menu = player:show(ui.Menu({ ui.Button(), ui.Label({ text = text }), ui.Button({ data = "end" }) }))
  local hasSeen = false
  for _ = 1, 30 do
    if menu.focused.data then break end
    player:press("down")
    hasSeen = hasSeen or player:sees("middle")
  end
  t.check(hasSeen and menu.focused.data)
end)

t.test("rows and columns share out their room", function()
  local player = Player()
  local function box(fields)
    fields.measure = function() return 20, 10 end
    return ui.Widget(fields)
  end
  local a, b, c, d = box({}), box({ grow = 1 }), box({ grow = 3, height = 30 }), box({ width = 50, grow = 1 })
  local row = ui.Row({ a, false, b, nil, c, gap = 5, padding = 2, align = "end" })
  local menu = player:show(ui.Menu({
    row, d, anchor = "bottomRight", width = 174, height = 100, padding = 0, gap = 6, x = -1, theme = { margin = 10 },
  }))
  local function bounds()
    player:frame()
    return { { a:getBounds() }, { b:getBounds() }, { c:getBounds() }, { d:getBounds() } }
  end
  t.equal(bounds(), { { 137, 152, 20, 10 }, { 162, 152, 45, 10 }, { 212, 132, 95, 30 }, { 197, 170, 50, 60 } })
  row:remove(a)
  menu:add(a, 1)
  menu.anchor, menu.align, c.visible = "topLeft", "start", false
  t.equal({ unpack(bounds(), 1, 2) }, { { 9, 10, 20, 10 }, { 11, 28, 20, 10 } })
  t.check(#menu:getChildren() == 3 and menu:getChildren()[1] == a)
  menu:clear()
  t.equal(menu:getChildren(), {})
end)

t.test("in random layouts, all is on whole pixels within the screen, and a gamepad reaches every widget", function()
  local random = love.math.newRandomGenerator(5)
  local kinds = { ui.Button, ui.Button, ui.Slider, ui.Toggle, ui.Label, ui.List }
  for _ = 1, 25 do
    local player, leaves = Player(), {}
    local function grow(depth)
      if depth == 0 or random:random() < 0.3 then
        local kind = kinds[random:random(#kinds)]
        leaves[#leaves + 1] = kind({ text = kind ~= ui.List and ("ab "):rep(random:random(3)) or nil })
        return leaves[#leaves]
      end
      local fields = { align = ({ "stretch", "start", "center", "end" })[random:random(4)] }
      for index = 1, random:random(3) do fields[index] = grow(depth - 1) end
      return (random:random() < 0.5 and ui.Row or ui.Column)(fields)
    end
    local menu = player:show(ui.Menu({ grow(2), grow(2) }))
    local queue, isReached = { menu.focused }, { [menu.focused or 0] = true }
    for _, from in ipairs(queue) do
      for _, button in ipairs({ "dpup", "dpdown", "dpleft", "dpright" }) do
        menu:focus(from)
        repeat
          local _, before = from:getBounds()
          player:press("pad:" .. button)
        until menu.focused ~= from or select(2, player:at(from, 0, 0)) == before
        if not isReached[menu.focused] then isReached[menu.focused], queue[#queue + 1] = true, menu.focused end
      end
    end
    for _, leaf in ipairs(leaves) do
      local x, y, width, height = leaf:getBounds()
      t.check(x % 1 + y % 1 + width % 1 + height % 1 == 0 and x >= 0 and x + width <= 320)
      t.check(isReached[leaf] or not leaf.focusable)
    end
  end
end)

t.test("long text wraps and loses nothing, also without spaces", function()
  local font = love.graphics.newFont(12)
  local function linesOf(text, width)
    local player = Player()
    player:show(ui.Menu({ ui.Label({ text = text, width = width }), theme = { font = font } }))
    return (player:read())
  end
  t.equal(linesOf("one two three\r\nfour", font:getWidth("one two t")), { "one two", "three", "four" })
  t.equal(linesOf("日本語。「次」", font:getWidth("日本語")), { "日本", "語。", "「次」" })
  t.equal(linesOf("e\204\129e\204\129", 1), { "e\204\129", "e\204\129" })
  local random, pieces = love.math.newRandomGenerator(3), { "a", "word", " ", "-", "é", "語", "。", "한글", "W" }
  for _ = 1, 40 do
    local text, width = "", random:random(60, 200)
    for _ = 1, 25 do text = text .. pieces[random:random(#pieces)] end
    local lines = linesOf(text, width)
    for _, line in ipairs(lines) do t.check(font:getWidth(line) <= width) end
    t.equal((table.concat(lines):gsub(" ", "")), (text:gsub(" ", "")))
  end
end)

t.test("random bytes are drawn by every widget", function()
  local random = love.math.newRandomGenerator(9)
  for round = 1, 30 do
    local text = round == 1 and "\237\160\128\244\144\128\128\192\128\0" or ""
    for _ = 1, 12 do text = text .. string.char(random:random(0, 1) * random:random(0, 128) + random:random(0, 127)) end
    local player = Player()
    player:show(ui.Menu({ ui.TextField({ text = text, value = text }), ui.Button({ text = text:rep(9) }),
      ui.List({ items = { text }, rows = 1 }), ui.Choice({ items = { text } }) }))
    player:type(text)
    player:press("left backspace")
    player:show(kit.Dialogue({ { speaker = text, text = text }, speed = math.huge }))
    t.check(#player:read() > 4)
  end
end)

t.test("a theme is shared or a menu's own, and a subclass draws with it", function()
  local player, seen = Player(), nil
  local Meter = ui.Widget:extend()
  function Meter.draw(_, _, _, _, _, style) seen = { style.fontSize, style.gap, style.accentColor } end
  ui.theme.fontSize, ui.theme.gap = 20, 1
  player:show(ui.Menu({ Meter(), theme = { gap = 9, accentColor = { 1, 0, 0 } } }))
  ui.theme.fontSize, ui.theme.gap = nil, nil
  t.equal(seen, { 20, 9, { 1, 0, 0 } })
  player:frame()
  t.equal(seen, { 12, 9, { 1, 0, 0 } })
end)

t.test("a change of language shows at once, but not in a list or a field", function()
  local player = Player()
  kit.words.add("en", { cat = "Cat" })
  kit.words.add("es", { cat = "Un gato muy, muy, muy largo" })
  local button = ui.Button({ text = "cat" })
  player:show(ui.Menu({ button, ui.List({ items = { "cat" } }), ui.TextField({ value = "cat" }), align = "center" }))
  local before, _, width = player:read(), select(2, button:getBounds())
  kit.words.setLanguage("es")
  local after = player:read()
  kit.words.setLanguage("en")
  t.equal({ before, after }, { { "Cat", "cat", "", "cat" }, { "Un gato muy, muy, muy largo", "cat", "", "cat" } })
  t.check(select(3, button:getBounds()) > width * 2)
end)

t.test("a menu follows the size of a fixed screen, and gets the mouse in its units", function()
  local player = Player()
  local menu, log, all = buttons(player, 9)
  menu:focus(all[7])
  kit.screen.set({ width = 160, height = 100, fit = "pixel" })
  local x, y = player:at(all[7])
  player:click(kit.screen.toWindow(x, y))
  kit.screen.set()
  love.graphics.setDefaultFilter("linear")
  t.equal({ x, y < 100, log }, { 80, true, { 7 } })
end)

t.test("drawing leaves the graphics state as it was", function()
  local player, font = Player(), love.graphics.getFont()
  buttons(player, 40, { theme = { fontSize = 30 } })
  t.check(love.graphics.getFont() == font and not love.graphics.getScissor() and love.graphics.getLineWidth() == 1)
end)

t.test("random input, while widgets come and go and the screen changes, keeps one usable focus", function()
  local random, player = love.math.newRandomGenerator(8), Player({ use = { "e", "pad:a" } })
  local function pick(list) return list[random:random(#list)] end
  local function point() return random:random(-10, 330), random:random(-10, 250) end
  local menu = player:show(ui.Menu())
  local function open()
    player.scene:add(kit.Dialogue({ { speaker = "S", text = ("word "):rep(30), choices = { "a", "b" } }, speed = 900 }))
  end
  local function add()
    local widget = pick({
      ui.Button({ text = "talk", onPress = open }), ui.Slider({ text = "a long text for a slider" }), ui.Toggle(),
      ui.Button({ onPress = function() menu:clear() end }), ui.TextField({ text = "field", maxLength = 5 }),
      ui.Row({ ui.Choice({ items = { 1, 2 } }), ui.List({ items = { 1, 2, 3, 4 }, rows = 2 }) }), ui.List(),
    })
    menu:add(widget)
  end
  local function flip(field)
    local child = menu:getChildren()[random:random(5)] or menu
    child[field] = not child[field]
  end
  local keys = { "up", "down", "left", "right", "tab", "return", "space", "end", "pagedown", "backspace", "lshift",
    "pad:a", "pad:a", "pad:b", "pad:dpdown" }
  local deeds = {
    add, add, function() flip(pick({ "visible", "enabled" })) end, function() menu.visible = true end,
    function() player:hold(pick(keys)) end, function() player:letGo(pick(keys)) end,
    function() player:press(pick(keys)) end, function() player:type("é") end,
    function() player:mouseDown(point()) end, function() player:moveMouse(point()) end, function() player:mouseUp() end,
    function() player:touch(point()) end, function() player:lift() end,
    function() player:tilt("lefty", pick({ 0, 1 })) end,
    function() player:send("wheelmoved", 0, -1) end, function() player:send("textedited", pick({ "", "", "か" })) end,
    function() kit.screen.set(pick({ { width = 320, height = 240 }, { width = 9, height = 5 }, false }) or nil) end,
  }
  for _ = 1, 1500 do
    pick(deeds)()
    if random:random() < 0.3 then
      player:frame()
      local focused = menu.visible and menu.focused
      t.check(not focused or focused.focused and focused.visible and focused.enabled)
    end
  end
  kit.screen.set()
end)

t.test("mistakes are errors that name them", function()
  t.fails("onPres", ui.Button, { onPres = print })
  t.fails("fontsize", ui.Menu, { theme = { fontsize = 3 } })
  t.fails("colour", function() ui.theme.colour = { 1, 1, 1 } end)
  t.fails("textColor must be a colour", function() ui.theme.textColor = "red" end)
  t.fails("Unknown anchor 'middle'", ui.Menu, { anchor = "middle" })
  t.fails("Unknown align 'left'", ui.Row, { align = "left" })
  t.fails("Expected a kit.ui.Widget, got 'play'", ui.Menu, { "play" })
  t.fails("max must be more than min", ui.Slider, { min = 1 })
  t.fails("value must be a whole number from 1 to 2", ui.Choice, { items = { "a", "b" }, value = 3 })
  t.fails("text must be a string", ui.Label, { text = {} })
  local inner = ui.Row()
  local outer = ui.Column({ inner })
  t.fails("inside itself", inner.add, inner, outer)
  t.fails("one place only", ui.Row, { inner })
  t.fails("not a child", inner.remove, inner, outer)
end)

t.test("a function in a list gives its words, and a widget must measure itself", function()
  local player = Player()
  player:show(ui.Menu({ ui.List({ items = { function() return "Sword" end, 7 } }) }))
  t.equal(player:read(), { "Sword", "7" })
  local menu = ui.Menu({ ui.Widget({ focusable = true, measure = function() end }) })
  t.fails("The width that measure returns must be", menu.focus, menu, menu:getChildren()[1])
end)

t.test("the action that pauses can also resume, over a menu that is not modal", function()
  local player = Player({ pause = { "escape", "pad:start" } })
  local Pause = kit.Scene:extend()
  function Pause:enter() self:add(ui.Menu({ ui.Button({ text = "Resume" }), modal = false })) end
  function Pause:onPress() self.stage:pop() end
  function player.scene:onPress() self.stage:push(Pause()) end
  local seen = {}
  for index, control in ipairs({ "pad:start", "pad:start", "escape", "escape" }) do
    player:press(control)
    seen[index] = player.stage.scene:is(Pause)
  end
  t.equal(seen, { true, false, true, false })
end)
