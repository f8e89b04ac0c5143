-- The game kit. `kit.NAME` is `require("kit.NAME")`; a capital letter marks a class.

---@class kit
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

  assets = require("kit.assets"),
  sound = require("kit.sound"),
  ease = require("kit.ease"),
  steer = require("kit.steer"),
}

return kit
