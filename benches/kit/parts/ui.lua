local kit = require("kit")
local ui = kit.ui

local FRAMES = 60

local function stageWith(overlay)
  local stage = kit.Stage()
  stage:switch(kit.Scene())
  stage.scene:add(overlay)
  return stage
end

local function frame(stage, key)
  stage:update(1 / 60)
  if key then stage:handle("keypressed", key, key, false) end
  stage:draw()
end

local function menuOf(count)
  local kinds, widgets = { ui.Button, ui.Slider, ui.Toggle, ui.Label }, {}
  for index = 1, count do widgets[index] = kinds[index % #kinds + 1]({ text = "Widget " .. index }) end
  return stageWith(ui.Menu(widgets))
end

return {
  { name = "60 frames of scrolling a list of items", size = 10000, prepare = function(size)
    local items = {}
    for index = 1, size do items[index] = "Item " .. index end
    local stage = stageWith(ui.Menu({ ui.List({ items = items, rows = 10 }) }))
    return function()
      for _ = 1, FRAMES do frame(stage, "pagedown") end
    end
  end },
  { name = "building and drawing a menu of widgets", size = 1000, prepare = function(size)
    return function() frame(menuOf(size)) end
  end },
  { name = "60 frames of a menu of widgets", size = 100, prepare = function(size)
    local stage = menuOf(size)
    frame(stage)
    return function()
      for _ = 1, FRAMES do frame(stage) end
    end
  end },
  { name = "playing a dialogue of lines", size = 200, prepare = function(size)
    local script = { speed = math.huge }
    for index = 1, size do script[index] = { speaker = "Owl", text = ("Line " .. index .. " goes on. "):rep(6) } end
    return function()
      local dialogue = kit.Dialogue(script)
      local stage = stageWith(dialogue)
      while dialogue.status ~= "dead" do frame(stage, "return") end
    end
  end },
  { name = "paging through one speech of words", size = 2000, prepare = function(size)
    return function()
      local dialogue = kit.Dialogue({ ("word 日本語 "):rep(size / 2), speed = math.huge })
      local stage = stageWith(dialogue)
      while dialogue.status ~= "dead" do frame(stage, "return") end
    end
  end },
  { name = "60 frames of typing in a field of characters", size = 10000, prepare = function(size)
    local stage = stageWith(ui.Menu({ ui.TextField({ value = ("é"):rep(size) }) }))
    return function()
      for _ = 1, FRAMES do
        frame(stage, "left")
        stage:handle("textinput", "é")
      end
    end
  end },
}
