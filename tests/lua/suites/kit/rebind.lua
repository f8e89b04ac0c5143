local t = ...
local kit = require("harness.kit")
local Player = require("harness.player")

local function open(fields)
  local player = Player({
    jump = { "space", "w", "pad:a" }, left = { "a", "pad:leftx-" }, pause = { "p", "pad:start" }, debug = { "f3" },
  })
  fields = fields or {}
  player.changes, fields.actions = 0, fields.actions or { "jump", "left", "pause" }
  function fields.onChange() player.changes = player.changes + 1 end
  player.stage:push(kit.ui.Rebind(fields))
  player:frame()
  return player
end

local function controls(player, action)
  return table.concat(player.input:getControls(action), " ")
end

t.test("controls are shown by readable names, and back pops the scene", function()
  for _, leave in ipairs({ "escape", "pad:b", "end return" }) do
    local player = open()
    t.check(player:sees("jump Space W A left A - L stick left pause P - Start") and not player:sees("debug"))
    player:press(leave)
    t.check(player.stage.scene == player.scene and player.changes == 0)
  end
end)

t.test("keys, mouse buttons, buttons, sticks and triggers are bound", function()
  local player = open()
  player:press("return return right space")
  player:click(3, 3, 2)
  player:press("right pad:a pad:b")
  t.equal(controls(player, "jump"), "return mouse:2 pad:b")
  player:press("pad:a")
  player:tilt("lefty", 0.4)
  player:tilt("lefty", 0.7)
  player:tilt("lefty", 1)
  player:wait(1)
  t.equal(controls(player, "jump"), "return mouse:2 pad:lefty+")
  player:press("pad:a")
  player:tilt("lefty", 0.9)
  player:tilt("triggerright", 1)
  t.equal({ controls(player, "jump"), player.changes }, { "return mouse:2 pad:triggerright", 5 })
  player:click(player:find("P"))
  player:send("mousepressed", 3, 3, 1, false, 2)
  t.equal(controls(player, "pause"), "p pad:start")
  player:click(3, 3)
  t.equal(controls(player, "pause"), "mouse:1 pad:start")
end)

t.test("waiting is cancelled from any device, and by time", function()
  local player = open({ timeout = 2 })
  local ways = {
    function() player:press("escape") end, function() player:press("pad:back") end, function() player:wait(2.1) end,
    function() player:tap(3, 3) end, function() player:tap(player:find("Cancel")) end,
    function() player:click(player:find("Cancel")) end,
  }
  for _, slot in ipairs({ "Space", "Start" }) do
    for _, cancel in ipairs(ways) do
      player:tap(player:find(slot))
      t.check(player:sees("Press a"))
      cancel()
      t.check(not player:sees("Press a") and player:sees("Controls"))
    end
  end
  player:press("home pad:a pad:b")
  t.check(not player:sees("Press a") and player:sees("Controls"))
  t.equal(player.changes, 0)
end)

t.test("a control that is taken is swapped or moved, and the player is told", function()
  local player = open()
  player:press("return p")
  t.equal({ controls(player, "jump"), controls(player, "pause") }, { "p w pad:a", "space pad:start" })
  t.check(player:sees("pause is now Space"))
  player:press("return w")
  t.equal(controls(player, "jump"), "w p pad:a")
  player:press("down right return space")
  t.check(player:sees("pause needs Space"))
  player:press("f3")
  t.check(player:sees("debug needs F3"))
  player:press("w")
  t.equal({ controls(player, "jump"), controls(player, "left") }, { "p pad:a", "a pad:leftx- w" })
  t.check(player:sees("jump no longer has W"))
  t.equal(player.changes, 3)
end)

t.test("slots are cleared, but never an action's last, and reset brings all back", function()
  for _, clear in ipairs({ "delete", "pad:x", false }) do
    local player = open()
    for _ = 1, 2 do
      player:press(clear or "return")
      if not clear then player:tap(player:find("Clear")) end
    end
    t.check(controls(player, "jump") == "w pad:a" and player:sees("jump needs W"))
    player:wait(6)
    player:click(player:find("Reset"))
    t.equal({ controls(player, "jump"), player.changes }, { "space w pad:a", 2 })
  end
end)

t.test("random presses never double a control or leave an action without", function()
  local player, random = open(), love.math.newRandomGenerator(6)
  local presses = { "return", "return", "down", "right", "a", "w", "p", "f3", "q", "delete", "pad:a", "pad:start" }
  for _ = 1, 500 do
    player:press(presses[random:random(#presses)])
    if player.stage.scene == player.scene then player = open() end
    local owners = {}
    for _, action in ipairs(player.input:getActions()) do
      local has = {}
      for _, control in ipairs(player.input:getControls(action)) do
        t.check(not owners[control])
        owners[control], has[control:find("^pad:") and "pad" or "key"] = action, true
      end
      t.check(has.key and (has.pad or action == "debug"))
    end
  end
end)

t.test("actions, controls and its own texts are translated", function()
  kit.words.add("en", {})
  kit.words.add("de", {
    jump = "Springen", rebind = { title = "Steuerung", pressKey = "Taste für {action}" }, ["control.space"] = "Leer",
  })
  local player = open()
  player:press("return")
  kit.words.setLanguage("de")
  local texts = table.concat(player:read(), "|")
  kit.words.setLanguage("en")
  t.check(texts:find("^Steuerung|.*|Springen|Leer|W|.*|Reset|.*|Taste für Springen|"), texts)
end)

t.test("mistakes are errors", function()
  t.fails("onChanged", kit.ui.Rebind, { onChanged = print })
  t.fails("timeout must be a number above 0", kit.ui.Rebind, { timeout = 0 })
  local stage = kit.Stage()
  stage:switch(kit.Scene({
    update = function()
      t.fails("Unknown action 'jmup'", stage.push, stage, kit.ui.Rebind({ actions = { "jmup" } }))
    end,
  }))
  stage:update(0)
end)
