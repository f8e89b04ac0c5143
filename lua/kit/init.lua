-- The game kit. `kit.NAME` is `require("kit.NAME")`; a capital letter marks a class.

---@class kit
---@field Level kit.Level
---@field Dialogue kit.Dialogue
---@field Saves kit.Saves
---@field ui kit.ui
---@field words kit.words
---@field paths kit.paths
---@field json kit.json
local kit = {
  Class = require("kit.Class"),

  Stage = require("kit.Stage"),
  Scene = require("kit.Scene"),
  Actor = require("kit.Actor"),
  Component = require("kit.Component"),

  Sprite = require("kit.Sprite"),
  Animation = require("kit.Animation"),
  Collider = require("kit.Collider"),
  StateMachine = require("kit.StateMachine"),
  Timer = require("kit.Timer"),

  Input = require("kit.Input"),
  Camera = require("kit.Camera"),
  Space = require("kit.Space"),
  Sheet = require("kit.Sheet"),
  TileMap = require("kit.TileMap"),

  screen = require("kit.screen"),
  assets = require("kit.assets"),
  sound = require("kit.sound"),
  ease = require("kit.ease"),
  steer = require("kit.steer"),
}

--- These are loaded when they are first used, so a game that has no use for them does not pay for them.
local LATER = { Level = true, Dialogue = true, Saves = true, ui = true, words = true, paths = true, json = true }

setmetatable(kit, {
  __index = function(_, name)
    if LATER[name] then rawset(kit, name, require("kit." .. name)) end
    return rawget(kit, name)
  end,
})

return kit
