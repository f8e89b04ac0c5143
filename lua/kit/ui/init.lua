-- Menus and their widgets. `kit.ui.NAME` is `require("kit.ui.NAME")`.

---@class kit.ui
local ui = {
  Menu = require("kit.ui.Menu"),
  Row = require("kit.ui.Row"),
  Column = require("kit.ui.Column"),

  Widget = require("kit.ui.Widget"),
  Label = require("kit.ui.Label"),
  Button = require("kit.ui.Button"),
  Slider = require("kit.ui.Slider"),
  Toggle = require("kit.ui.Toggle"),
  Choice = require("kit.ui.Choice"),
  TextField = require("kit.ui.TextField"),
  List = require("kit.ui.List"),

  Rebind = require("kit.ui.Rebind"),
  theme = require("kit.ui.theme"),
}

return ui
