-- A keyboard on the screen, with which a gamepad types into a text field.
local Button = require("kit.ui.Button")
local Column = require("kit.ui.Column")
local Menu = require("kit.ui.Menu")
local Row = require("kit.ui.Row")
local Widget = require("kit.ui.Widget")
local check = require("kit.internal.check")
local phrase = require("kit.internal.ui.phrase")
local unicode = require("kit.internal.ui.unicode")

local KEYS_IN_ROW = 10
local PAGES = {
  "ABCDEFGHIJKLMNOPQRSTUVWXYZ.-_'1234567890",
  "abcdefghijklmnopqrstuvwxyz.-_'1234567890",
  "!?@#&+*/=,:;()\"%áàâäãåçéèêëíîïñóôöõøúùüß",
}

---@class kit.internal.ui.Keyboard: kit.ui.Menu
---@overload fun(field: kit.ui.TextField): kit.internal.ui.Keyboard
local Keyboard = Menu:extend({ _leastWidth = 24, _shades = true })

local Key = Button:extend({ width = 1, grow = 1, _sidePadding = 0 })

---@param pages any
function Keyboard.checkPages(pages)
  local rule = 'a list of strings such as { "ABC", "abc" }'
  check.that(type(pages) == "table" and pages[1], "letters", rule, pages)
  for _, page in ipairs(pages) do check.that(type(page) == "string" and page ~= "", "letters", rule, page) end
end

local function newPage(field, letters)
  local page, row, place, count = Column(), Row(), 0, 0
  letters = unicode.clean(letters)
  while place < #letters do
    local letter = letters:sub(place + 1, unicode.after(letters, place))
    if count % KEYS_IN_ROW == 0 then row = page:add(Row()) end
    -- Through a function, since a letter may also be a key of the language.
    row:add(Key({ text = function() return letter end, onPress = function() field:_type(letter) end }))
    place, count = place + #letter, count + 1
  end
  return page
end

local function namedKey(key, onPress)
  return Key({ text = function() return phrase(key) end, onPress = onPress })
end

---@param field kit.ui.TextField
function Keyboard:new(field)
  Menu.new(self, { theme = field.menu.theme, onBack = self.destroy })
  self._field = field
  self:add(Widget({
    measure = function(_, style) return 0, style.lineHeight + style.padding * 2 end,
    draw = function(_, ...) field:_drawControl(...) end,
  }))
  local letters, pages, shown = field.letters or PAGES, {}, 1
  for index, text in ipairs(letters) do
    pages[index] = self:add(newPage(field, text))
    pages[index].visible = index == shown
  end
  self:add(Row({
    #pages > 1 and Key({
      text = function()
        local following = unicode.clean(letters[shown % #pages + 1] --[[@as string]])
        return following:sub(1, (unicode.skip(following, 3)))
      end,
      onPress = function()
        pages[shown].visible, shown = false, shown % #pages + 1
        pages[shown].visible = true
      end,
    }),
    namedKey("ui.space", function() field:_type(" ") end),
    namedKey("ui.delete", function() field:command("backspace") end),
    namedKey("ui.done", function()
      self:destroy()
      field:_submit()
    end),
  }))
end

function Keyboard:_command(command, isRepeat, device)
  if command == "backspace" then return self._field:command(command) == true end
  return Menu._command(self, command, isRepeat, device)
end

function Keyboard:update()
  local menu = self._field.menu
  if menu.status == "dead" or not (menu.visible and self._field.focused) then self:destroy() end
end

return Keyboard
