//! Values and code that the game has already used.

use super::session::Session;

#[test]
fn values_that_a_setup_has_copied_from_a_module_follow() {
    let mut game = Session::plain(&[
        (
            "main.lua",
            "local config = require 'config'
            local speed, size = config.speed, require('config').hero.size
            function love.load() hero = { x = 0, fast = require('derived').fast, lives = require 'lives' } end
            function show() return speed, size, hero.fast, hero.lives, hero.x end",
        ),
        ("config.lua", "return { speed = 1, hero = { size = 2 } }"),
        ("derived.lua", "local M = {} M.fast = require('config').speed * 10 return M"),
        ("lives.lua", "return 3"),
    ]);
    game.ask("rawset(hero, 'x', 7) and nil");
    game.edit("config.lua", &[("1", "5"), ("2", "6")]);
    game.edit("lives.lua", &[("3", "4")]);
    assert_eq!(game.ask("show()"), "5 6 50 4 7");
}

#[test]
fn what_has_been_made_from_the_old_version_is_pointed_out() {
    let main = "local config = require 'config'
        local function count(list) return #list end
        total = count(config.list)
        Hero = { new = function() return { speed = config.speed } end }
        print('once')";
    let mut game = Session::plain(&[("main.lua", main), ("config.lua", "return { speed = 1, list = { 5 } }")]);
    game.edit("config.lua", &[("5", "6")]);
    game.wait_for("warning: main.lua:3: this line has not run again");
    game.edit("config.lua", &[("1", "2")]);
    game.wait_for("warning: main.lua:4: the change applies to the next call of 'new'");
    game.edit("main.lua", &[("#list", "#list + 1")]);
    game.wait_for("warning: main.lua:2: the change applies to the next call of 'count'");
    game.edit("main.lua", &[("print('once')", "")]);
    game.wait_for("warning: main.lua: what a removed line has done is not undone");
}

#[test]
fn a_result_that_the_game_has_not_kept_restarts_it() {
    let main = "speed = love.filesystem.load('a.lua')().speed";
    let mut game = Session::plain(&[("main.lua", main), ("a.lua", "local a = { speed = 1 } return a")]);
    let reason = game.restart_by("game/a.lua", "local a = { speed = 2 } return a");
    assert_eq!(reason, "a.lua has changed, and the game has taken values from it");
    assert_eq!(game.ask("speed"), "2");
}

#[test]
fn editing_what_a_coroutine_is_in_restarts_the_game() {
    let main = "step = coroutine.wrap(function() while true do coroutine.yield('old') end end)";
    let mut game = Session::plain(&[("main.lua", main)]);
    assert_eq!(game.ask("step()"), "old");
    let reason = game.restart_by("game/main.lua", main.replace("old", "new"));
    assert!(reason.ends_with("a coroutine is in the middle of the function at line 1"), "{reason}");
    assert_eq!(game.ask("step()"), "new");
}

#[test]
fn the_call_that_love_load_returns_is_of_the_setup() {
    let mut game = Session::plain(&[("main.lua", "love.load = function() return rawset(_G, 'n', 1) end")]);
    game.edit("main.lua", &[("1", "2")]);
    assert_eq!(game.ask("n"), "2");
}
