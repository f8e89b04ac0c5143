-- A conversation in a box over its scene: lines that type themselves out, with choices and jumps.
local Button = require("kit.ui.Button")
local Component = require("kit.Component")
local Panel = require("kit.internal.ui.Panel")
local SpeechBox = require("kit.internal.ui.SpeechBox")
local Typewriter = require("kit.internal.ui.Typewriter")
local check = require("kit.internal.check")
local clock = require("kit.internal.clock")
local options = require("kit.internal.options")
local script = require("kit.internal.ui.script")
local words = require("kit.words")

---@class kit.Dialogue.Choice
---@field text string|function?
---@field values table|function? For `words.get`, in place of the dialogue's.
---@field condition (fun(dialogue: kit.Dialogue): any)? It is left out unless this gives a true value.
---@field jump string? The label to go on at.
---@field finish boolean? Whether the dialogue ends after it.
---@field onChoose fun(dialogue: kit.Dialogue)?

---@class kit.Dialogue.Line: kit.Dialogue.Choice
---@field speaker string|function?
---@field portrait love.Texture|string?
---@field speed number?
---@field label string?
---@field choices kit.Dialogue.Choice[]?
---@field onShow fun(dialogue: kit.Dialogue)?

---@class kit.Dialogue: kit.internal.ui.Panel
---@field speed number Characters a second. With `math.huge`, a page appears at once.
---@field rows integer The lines of text on a page.
---@field values table|function? For `words.get`.
---@field action string? An action of the stage's input whose keys and buttons work like Enter.
---@field line kit.Dialogue.Line? The one that is shown. Read only.
---@field onType fun(self, character: string)? Hook: once in each step in which letters appear.
---@field onFinish fun(self)? Hook: it has come to its end, and is destroyed.
---@field _typewriter kit.internal.ui.Typewriter
---@overload fun(fields?: table): kit.Dialogue
local Dialogue = Panel:extend({ speed = 40, rows = 3, modal = true, anchor = "bottomRight", _leastWidth = 8 })
options.declare(Dialogue, "[] speed rows values action onType onFinish")

local function checkFields(dialogue)
  script.checkSpeed(dialogue.speed, "speed")
  check.whole(dialogue.rows, 1, 100, "rows")
  local kind = type(dialogue.values)
  check.that(kind == "nil" or kind == "table" or kind == "function", "values", "a table", dialogue.values)
end

local function textOf(dialogue, entry, text)
  local values = entry.values or dialogue.values
  if type(values) == "function" then values = values(dialogue) end
  return words.label(text, values)
end

local function isOn(dialogue, entry)
  return not entry.condition or entry.condition(dialogue)
end

local function targetOf(dialogue, entry)
  return entry.finish and math.huge or dialogue._labels[entry.jump]
end

--- Runs a line's or a choice's hook. Returns where it jumped to, if it did.
local function runHook(dialogue, hook)
  dialogue._isInHook, dialogue._jumped = true, nil
  if hook then hook(dialogue) end
  dialogue._isInHook = false
  return dialogue._jumped
end

--- Goes on from a line to the first one that has something to say.
local function go(dialogue, index)
  local visits = {}
  dialogue._root:clear()
  while dialogue.status ~= "dead" do
    local line = dialogue._lines[index]
    if not line then return dialogue:finish() end
    visits[index] = (visits[index] or 0) + 1
    if visits[index] > clock.MAX_REPEATS then
      check.fail("The dialogue jumps in a circle through line %d without end, and says nothing", index)
    end
    if isOn(dialogue, line) then
      local jumped = runHook(dialogue, line.onShow)
      dialogue._following = targetOf(dialogue, line) or index + 1
      if line.text and not jumped then
        dialogue.line, dialogue._typewriter, dialogue._waited, dialogue._hasAsked = line, Typewriter(), 0, false
        return dialogue:_layOut()
      end
      index = jumped or dialogue._following
    else
      index = index + 1
    end
  end
end

-- A component starts it, which leaves the hook `init` to the game.
local Starter = Component:extend()
function Starter:init()
  local dialogue = self.actor ---@type any
  -- This refuses a misspelt action now, and not at some key.
  if dialogue.action and self.scene.input then self.scene.input:getControls(dialogue.action) end
  if not dialogue.line then go(dialogue, dialogue._jumped or 1) end
end

---@param fields table?
function Dialogue:new(fields)
  Panel.new(self, fields)
  checkFields(self)
  self._lines, self._labels = script.read(self)
  self._box = SpeechBox()
  self:add(Starter())
end

--- Goes on at the line with that label. Before the dialogue is added to a scene, it sets where to begin.
---@param label string
function Dialogue:jump(label)
  local index = check.choice(self._labels, label, "label")
  if self._isInHook or not self.scene then self._jumped = index else go(self, index) end
end

--- Ends it now, and calls `onFinish`.
function Dialogue:finish()
  if self.status == "dead" then return end
  self:destroy()
  if self.onFinish then self:onFinish() end
end

local function ask(dialogue)
  local typewriter = dialogue._typewriter
  if dialogue._hasAsked or typewriter:isTyping() or typewriter:hasMorePages() then return end
  dialogue._hasAsked, dialogue._focusPlace = true, 1
  for _, choice in ipairs(dialogue.line.choices or {}) do
    if isOn(dialogue, choice) then
      dialogue._root:add(Button({
        align = "left",
        text = function() return textOf(dialogue, choice, choice.text) end,
        onPress = function()
          go(dialogue, runHook(dialogue, choice.onChoose) or targetOf(dialogue, choice) or dialogue._following)
        end,
      }))
    end
  end
end

local function isAsking(dialogue)
  return dialogue._root._children[1] ~= nil
end

--- Does what a press does: completes the page, or else goes on. While choices are shown, it does nothing.
function Dialogue:advance()
  if not self.line or self.status == "dead" or self._isInHook or isAsking(self) then return end
  local typewriter = self._typewriter
  if typewriter:isTyping() then
    typewriter:type(math.huge)
    ask(self)
  elseif typewriter:hasMorePages() then
    typewriter:turnPage()
  elseif self._hasAsked or not self.line.choices then
    go(self, self._following)
  end
end

--- What is typed so far of the page, with "\n" between its lines, and whether more of it is to come.
---@return string
---@return boolean
function Dialogue:getText()
  if not self.line then return "", false end
  return table.concat(self._typewriter:getLines(), "\n"), self._typewriter:isTyping()
end

--- The choices go over the box.
---@return number left, number top, number width, number height
function Dialogue:_area()
  local style, box, line = self._style, self._box, self.line
  local left, top, width, height = Panel._area(self)
  checkFields(self)
  local portrait = line.portrait --[[@as love.Texture?]]
  box:fit(style, left + math.floor(self.x), top + math.floor(self.y), width, height, self.rows, portrait)
  self._typewriter:fit(textOf(self, line, line.text), style.font, box.textWidth, box.rows)
  local indent = line.speaker and math.floor(box.width / 3) or 0
  return box.x + indent - self.x, top, box.width - indent, height - box.height - style.gap
end

function Dialogue:_tick(dt)
  local typewriter = self._typewriter
  if self.visible and dt > 0 and typewriter:isTyping() and not self:_isCovered() then
    local character = typewriter:type(dt * (self.line.speed or self.speed))
    if character and self.onType then self:onType(character) end
  end
  if self.status == "dead" then return end
  self._waited = self._waited + dt
  ask(self)
  Panel._tick(self, dt)
end

function Dialogue:_command(command, isRepeat, device)
  if command ~= "accept" or isAsking(self) then return Panel._command(self, command, isRepeat, device) end
  self:advance()
  return true
end

function Dialogue:_click(widget, x, y)
  if widget then Panel._click(self, widget, x, y) else self:advance() end
end

local function isAction(dialogue, event, ...)
  -- A click goes on by itself, and among choices it is for the one under the mouse.
  local control = event ~= "mousepressed" and dialogue.scene.input:_pressedBy(event, ...)
  if not (control and dialogue.action) or dialogue:_isCovered() then return false end
  for _, other in ipairs(dialogue.scene.input:getControls(dialogue.action)) do
    if other == control then return true end
  end
  return false
end

function Dialogue:_handle(event, ...)
  local accepts = isAction(self, event, ...)
  -- Among choices, Up stays Up even if it is the action's.
  if (not accepts or isAsking(self)) and Panel._handle(self, event, ...) then return true end
  if not accepts then return false end
  self:_layOut()
  return self:_command("accept", false, "keyboard")
end

function Dialogue:_drawOverlay()
  local style, line, typewriter = self._style, self.line, self._typewriter
  self:_layOut()
  love.graphics.push("all")
  local isWaiting = not typewriter:isTyping() and not isAsking(self)
  self._box:draw(style, line.speaker and textOf(self, line, line.speaker), isWaiting and self._waited or nil)
  love.graphics.setFont(style.font)
  love.graphics.setColor(style.textColor)
  typewriter:draw(self._box.textX, self._box.textY)
  love.graphics.pop()
  self:_drawPanel()
end

return Dialogue
