//! Existing objects follow their classes, in each of the usual ways of building those.

use super::session::Session;

// Each library has `define(parent)` for a class and `create(class)` for an object.
const LINKED: &str = "function define(parent)
  local class = setmetatable({}, parent)
  class.__index = class
  return class
end
function create(class) return setmetatable({}, class) end";

const COPIED: &str = "function define(parent)
  local class = { __includes = parent }
  for name, value in pairs(parent or {}) do
    if class[name] == nil then class[name] = value end
  end
  class.__index = class
  return setmetatable(class, {})
end
function create(class) return setmetatable({}, class) end";

/// The class is a front for its table of methods, which it hands on to its subclasses.
const DECLARED: &str = "local function hand(class, name, method)
  if method == nil and class.parent then method = class.parent.all[name] end
  class.all[name] = method
  for child in pairs(class.children) do
    if child.own[name] == nil then hand(child, name, method) end
  end
end
function define(parent)
  local class = { all = {}, own = {}, children = {}, parent = parent or false }
  for name, method in pairs(parent and parent.all or {}) do class.all[name] = method end
  class.all.__index = class.all
  if parent then parent.children[class] = true end
  return setmetatable(class, { __index = class.all, __newindex = function(_, name, method)
    class.own[name] = method
    hand(class, name, method)
  end })
end
function create(class) return setmetatable({}, class.all) end";

const KIT: &str = "function define(parent) return (parent or require('kit').Class):extend() end
function create(class) return class() end";

fn objects_follow(library: &str) {
    let mut game = Session::plain(&[
        ("library.lua", library),
        ("main.lua", "require 'library' Child = require 'child' function love.load() hero = create(Child) end"),
        (
            "base.lua",
            "local Base = define()
            function Base:hit() self.hits = (self.hits or 0) + 1 return self.hits end
            function Base:name() return 'base' end
            return Base",
        ),
        ("child.lua", "local Child = define(require 'base') function Child:name() return 'child' end return Child"),
    ]);
    assert_eq!(game.ask("hero:hit(), hero:name()"), "1 child");
    game.edit("base.lua", &[("+ 1", "+ 10"), ("return Base", "function Base:jump() return self.hits end return Base")]);
    game.edit("child.lua", &[("'child'", "'kid'")]);
    assert_eq!(game.ask("hero:hit(), hero:jump(), hero:name(), create(Child):hit()"), "11 11 kid 10");
    game.edit("child.lua", &[("function Child:name() return 'kid' end", "")]);
    game.edit("base.lua", &[("function Base:jump() return self.hits end", "")]);
    assert_eq!(game.ask("hero:name(), hero.jump"), "base nil");
}

#[test]
fn classes_linked_by_metatables() {
    objects_follow(LINKED);
}

#[test]
fn classes_that_copy_their_parents() {
    objects_follow(COPIED);
}

#[test]
fn classes_that_declare_methods() {
    objects_follow(DECLARED);
}

#[test]
fn the_kits_classes() {
    objects_follow(KIT);
}

#[test]
fn defaults_and_parents_can_change() {
    let mut game = Session::plain(&[(
        "main.lua",
        "local kit = require 'kit'
        local Slow, Fast = kit.Class:extend({ pace = 1 }), kit.Class:extend({ pace = 9 })
        local Ship = Slow:extend({ size = 1 })
        function Ship:area() return self.size ^ 2 end
        function love.load() ship = Ship({ x = 0 }) end",
    )]);
    game.ask("rawset(ship, 'x', 5) and nil");
    game.edit("main.lua", &[("size = 1", "size = 3")]);
    assert_eq!(game.ask("ship:area(), ship.x, ship.pace"), "9 5 1");
    game.ask("rawset(_G, 'first', ship) and nil");
    game.edit("main.lua", &[("Slow:extend", "Fast:extend")]);
    assert_eq!(game.ask("first:area(), first.x, first.pace"), "9 5 9");
}

/// As MoonScript compiles a class. `NAME` has the parent `PARENT`.
const COMPILED: &str = "local NAME
do
  local _class_0
  local _parent_0 = PARENT
  local _base_0 = { name = function(self) return 'NAME' end --[[NAME]] }
  _base_0.__index = _base_0
  setmetatable(_base_0, _parent_0.__base)
  _class_0 = setmetatable({ __base = _base_0, __parent = _parent_0 }, {
    __call = function() return setmetatable({}, _base_0) end,
  })
  local self = _class_0
  self.count = 0
  NAME = _class_0
end
";

#[test]
fn classes_in_blocks() {
    let class = |name, parent| COMPILED.replace("NAME", name).replace("PARENT", parent);
    let main = class("Base", "{}") + &class("Hero", "Base") + "hero, heroes = Hero(), Hero";
    let mut game = Session::plain(&[("main.lua", &main)]);
    game.ask("rawset(hero, 'x', 5) and rawset(heroes, 'count', 7) and nil");
    let added = class("First", "{}") + "local Base";
    game.edit("main.lua", &[("local Base", &added), ("--[[Base]]", ", jump = function() return 'jump' end")]);
    assert_eq!(game.ask("hero:jump(), hero:name(), hero.x, heroes.count"), "jump Hero 5 7");
    let inherited = "name = function(self) return 'a ' .. _class_0.__parent.__base.name(self) end";
    game.edit("main.lua", &[("name = function(self) return 'Hero' end", inherited)]);
    assert_eq!(game.ask("hero:name()"), "a Base");
    game.edit("main.lua", &[(inherited, "lives = 3")]);
    assert_eq!(game.ask("hero:name(), hero.lives, hero.x"), "Base 3 5");
}

#[test]
fn classes_in_functions_that_are_called_at_once() {
    let mut game = Session::plain(&[
        ("main.lua", "hero = require('hero').new() sum = (function() return 1 + 1 end)()"),
        (
            "hero.lua",
            "return (function(base)
              local Hero, made = {}, 0
              Hero.__index = Hero
              function Hero.new() made = made + 1 return setmetatable({}, Hero) end
              return Hero
            end)(10)",
        ),
    ]);
    game.edit("hero.lua", &[("return Hero", "function Hero:count() return base + made end return Hero")]);
    game.edit("main.lua", &[("1 + 1", "1 + 2")]);
    assert_eq!(game.ask("hero:count(), sum"), "11 3");
}

#[test]
fn a_block_that_only_calculates_runs_as_a_whole() {
    let main = "do local list, count = {}, 0 for i = 1, 2 do count = count + 1 list[count] = i end all = list end
        size = #all";
    let mut game = Session::plain(&[("main.lua", main)]);
    game.edit("main.lua", &[("1, 2", "1, 3")]);
    assert_eq!(game.ask("size, unpack(all)"), "3 1 2 3");
}
