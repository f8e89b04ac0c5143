-- A ready screen on which players change the controls of the stage's input.
local Button = require("kit.ui.Button")
local Capture = require("kit.internal.ui.Capture")
local Input = require("kit.Input")
local Label = require("kit.ui.Label")
local Menu = require("kit.ui.Menu")
local Row = require("kit.ui.Row")
local Scene = require("kit.Scene")
local Slots = require("kit.internal.ui.Slots")
local Style = require("kit.internal.ui.Style")
local check = require("kit.internal.check")
local controlName = require("kit.internal.ui.controlName")
local options = require("kit.internal.options")
local phrase = require("kit.internal.ui.phrase")
local words = require("kit.words")

local DEVICES, LEAST_SLOTS = { "keyboard", "gamepad" }, { keyboard = 2, gamepad = 1 }
local NOTE_SECONDS = 4
-- In font sizes, if the screen has the room.
local COLUMN_WIDTH = 8

---@class kit.ui.Rebind: kit.Scene
---@field actions string[]? Those to list, in order. By default, all of the input's.
---@field timeout number The seconds that it waits for a new control.
---@field theme kit.ui.Theme? What differs from `ui.theme`.
---@field menu kit.ui.Menu Made by `enter`.
---@field onChange fun(self)? Hook: the controls changed.
---@overload fun(fields?: table): kit.ui.Rebind
local Rebind = Scene:extend({ timeout = 5 })
options.declare(Rebind, "actions timeout theme onChange drawBackground leave")

---@param fields table?
function Rebind:new(fields)
  Scene.new(self, fields)
  check.that(self.actions == nil or type(self.actions) == "table", "actions", "a list of names", self.actions)
  check.positive(self.timeout, "timeout")
  if self.theme ~= nil then Style.checkTheme(self.theme) end
end

---@param input kit.Input
function Rebind:_checkInput(input)
  for _, action in ipairs(self.actions or {}) do input:getControls(action) end
end

local function textOf(key)
  return function() return phrase(key) end
end

local function textOfNote(note)
  return function()
    return phrase(note.key, { action = words.label(note.action), control = controlName(note.control) })
  end
end

local function tell(rebind, note)
  if rebind._note then rebind._note:destroy() end
  if not note then return end
  local label = Label({ text = textOfNote(note), color = rebind.menu._style.accentColor })
  local menu = rebind:add(Menu({ label, anchor = "top", theme = rebind.theme }))
  rebind.timer:after(NOTE_SECONDS, function() menu:destroy() end)
  rebind._note = menu
end

local function changed(rebind)
  if rebind.onChange then rebind:onChange() end
end

---@class kit.internal.ui.Slot: kit.ui.Button
---@overload fun(fields: table): kit.internal.ui.Slot
local Slot = Button:extend({ width = 0, grow = 1, _sidePadding = 0.5 })
options.declare(Slot, "rebind action device index")

function Slot:new(fields)
  Button.new(self, fields)
  self.text = function() return self:getControl() and controlName(self:getControl()) or "-" end
end

function Slot:getControl()
  return self.rebind._slots:get(self.action, self.device)[self.index]
end

--- Returns the note that says why not, if it is refused.
function Slot:assign(control)
  local rebind, before = self.rebind, self:getControl()
  local isAllowed, note = rebind._slots:set(self.action, self.device, self.index, control)
  if not isAllowed then return note end
  tell(rebind, note)
  if note or self:getControl() ~= before or control and not before then changed(rebind) end
end

function Slot:press()
  local rebind = self.rebind
  tell(rebind, nil)
  rebind:add(Capture({
    action = self.action, device = self.device, timeout = rebind.timeout, theme = rebind.theme,
    canClear = self:getControl() ~= nil,
    onControl = function(control)
      -- Some keys and buttons have no name that an input knows.
      if control and (control == "unknown" or not pcall(Input, { actions = { any = { control } } })) then
        return function() return phrase("rebind.unknown") end
      end
      local refusal = self:assign(control)
      return refusal and textOfNote(refusal)
    end,
  }))
end

function Slot:command(command, isRepeat)
  if command ~= "backspace" and command ~= "delete" then return Button.command(self, command) end
  if not isRepeat then tell(self.rebind, self:assign(nil)) end
  return true
end

local function addTable(rebind, actions)
  local menu, counts = rebind.menu, {}
  local heading = menu:add(Row({ Label({ width = 0, grow = 1 }) }))
  for _, device in ipairs(DEVICES) do
    counts[device] = LEAST_SLOTS[device]
    for _, action in ipairs(actions) do
      counts[device] = math.max(counts[device], rebind._slots:count(action, device))
    end
    heading:add(Label({ text = textOf("rebind." .. device), enabled = false, width = 0, grow = counts[device] }))
  end
  for _, action in ipairs(actions) do
    local row = menu:add(Row({ Label({ text = action, align = "left", width = 0, grow = 1 }) }))
    for _, device in ipairs(DEVICES) do
      for index = 1, counts[device] do
        row:add(Slot({ rebind = rebind, action = action, device = device, index = index }))
      end
    end
  end
  menu._leastWidth = (1 + counts.keyboard + counts.gamepad) * COLUMN_WIDTH
end

function Rebind:enter()
  local input = self.input
  local actions = self.actions or input:getActions()
  local function leave() self.stage:pop() end
  local function reset()
    input:reset()
    tell(self, nil)
    changed(self)
  end
  self._slots = Slots(input, actions)
  self.menu = Menu({ Label({ text = textOf("rebind.title") }), theme = self.theme, onBack = leave })
  addTable(self, actions)
  self.menu:add(Row({
    Button({ text = textOf("rebind.reset"), onPress = reset }),
    Button({ text = textOf("rebind.back"), onPress = leave }),
  }))
  self:add(self.menu)
end

return Rebind
