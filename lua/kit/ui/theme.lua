-- The look of every menu and dialogue. What is not set here has a default, and sizes follow the screen's.
local Style = require("kit.internal.ui.Style")

---@class kit.ui.Theme
---@field font love.Font|string? A Font, or a name for `assets.font`. By default, `words.font`.
---@field fontSize number?
---@field padding number? Inside a widget.
---@field gap number? Between widgets.
---@field margin number? Between a menu and the edge of the screen.
---@field radius number? Of corners.
---@field textColor number[]?
---@field dimColor number[]? Of what is not enabled, and of scroll bars.
---@field accentColor number[]? Of the focus's frame, of what is on, and of a speaker's name.
---@field panelColor number[]? Behind a menu.
---@field widgetColor number[]?
---@field focusColor number[]? Of the widget that is focused or under the mouse.
---@field wellColor number[]? Inside lists, text fields and tracks.
local theme = {}

return setmetatable(theme, {
  __newindex = function(_, key, value)
    Style.checkTheme({ [key] = value })
    rawset(theme, key, value)
  end,
})
