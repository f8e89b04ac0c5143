-- A column of widgets over a scene, which the mouse, fingers, keys and gamepads work.
local Component = require("kit.Component")
local Panel = require("kit.internal.ui.Panel")
local Widget = require("kit.ui.Widget")
local check = require("kit.internal.check")
local options = require("kit.internal.options")

-- Stands for a `modal` that the game has left to the menu.
local UNSET = {} ---@type any

---@class kit.ui.Menu: kit.internal.ui.Panel
---@field anchor "center"|"left"|"right"|"top"|"bottom"|"topLeft"|"topRight"|"bottomLeft"|"bottomRight"
---@field panel boolean Whether a box is drawn behind it.
---@field width number? At most the screen's.
---@field height number? At most the screen's.
---@field gap number?
---@field padding number?
---@field align "stretch"|"start"|"center"|"end"?
---@field justify "start"|"center"|"end"?
---@field onBack fun(self)? Hook: Escape, or a gamepad's B.
---@field onFocus fun(self, widget: kit.ui.Widget)? Hook: the focus moved.
---@overload fun(fields?: table): kit.ui.Menu
local Menu = Panel:extend({ modal = UNSET, _leastWidth = 10 })
options.declare(Menu, "[] anchor panel width height gap padding align justify modal onBack onFocus")

local function checkFields(menu)
  if menu.width then check.notNegative(menu.width, "width") end
  if menu.height then check.notNegative(menu.height, "height") end
  local root = menu._root
  root.gap, root.padding, root.align, root.justify = menu.gap, menu.padding, menu.align, menu.justify
  root:_check()
end

---@param fields table?
function Menu:new(fields)
  Panel.new(self, fields)
  checkFields(self)
  if self.modal == UNSET then self.modal, self._ownModal = false, false end
  self._root:_adopt(self)
end

function Menu:_layOut()
  checkFields(self)
  Panel._layOut(self)
  -- Once the game has changed `modal`, it is the game's.
  if self.modal == self._ownModal then
    self.modal = self.focused ~= nil or self.onBack ~= nil
    self._ownModal = self.modal
  else
    self._ownModal = UNSET
  end
end

--- Adds a widget, or a component as any actor does, and returns it.
---@generic T: kit.ui.Widget|kit.Component
---@param widget T
---@param index integer? A widget's place. By default, the last.
---@return T
function Menu:add(widget, index)
  if check.isInstance(widget, Component) then return Panel.add(self, widget) end
  return self._root:add(widget --[[@as any]], index)
end

--- Takes a child out. It can be added again.
---@param widget kit.ui.Widget
function Menu:remove(widget)
  self._root:remove(widget)
end

--- Takes all children out.
function Menu:clear()
  self._root:clear()
end

--- A new list of its children.
---@return kit.ui.Widget[]
function Menu:getChildren()
  return self._root:getChildren()
end

--- Gives a widget the focus, and scrolls to it.
---@param widget kit.ui.Widget
function Menu:focus(widget)
  check.instance(widget, Widget, "ui.Widget")
  self:_layOut()
  if not (self:_offers(widget) and widget.focusable) then
    check.fail("Only a visible, enabled and focusable widget of this menu can get its focus")
  end
  self._revealing = true
  self:_setFocus(widget)
end

return Menu
