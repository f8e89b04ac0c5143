//! Callbacks that other code has wrapped.

use super::session::Session;

const REGISTRY: &str = "local function nothing() end
return function()
  local registry = {}
  for _, name in ipairs({ 'keypressed', 'focus' }) do
    registry[name] = love[name] or nothing
    love[name] = function(...) registry[name](...) log = log .. 'R' end
  end
end";

const LOCAL: &str = "return function()
  local own = love.keypressed
  function love.keypressed() if own then own() end log = log .. 'L' end
end";

const PRESS: &str = "rawset(_G, 'log', '') and love.keypressed() or log";

#[test]
fn a_callback_is_added_edited_and_removed_inside_its_wrappers() {
    let main = "log = '' --[[]] function love.load() require('registry')() require('local')() end";
    let mut game = Session::plain(&[("main.lua", main), ("registry.lua", REGISTRY), ("local.lua", LOCAL)]);
    for (old, new, log) in [
        ("--[[]]", "function love.keypressed() log = log .. 'a' end", "aRL"),
        ("'a'", "'b'", "bRL"),
        ("function love.keypressed() log = log .. 'b' end", "--[[]]", "RL"),
        ("--[[]]", "local function c() log = log .. 'c' end love.keypressed = c", "cRL"),
        ("= c", "= function() c() c() end", "ccRL"),
    ] {
        game.edit("main.lua", &[(old, new)]);
        assert_eq!(game.ask(PRESS), log);
    }
}

#[test]
fn a_wrapper_is_added_and_removed() {
    let mut game = Session::plain(&[("main.lua", "function love.keypressed() log = log .. 'a' end --[[]]")]);
    let wrapper = "local old = love.keypressed function love.keypressed() old() log = log .. 'W' end";
    game.edit("main.lua", &[("--[[]]", wrapper)]);
    assert_eq!(game.ask(PRESS), "aW");
    game.edit("main.lua", &[(wrapper, "")]);
    assert_eq!(game.ask(PRESS), "a");
}

#[test]
fn a_wrapper_that_cannot_be_seen_through_restarts_the_game() {
    let hook = "return function(owner, name)
      local old = owner[name]
      owner[name] = function() if old then old() end log = log .. 'H' end
    end";
    let main = "function love.load() require('hook')(love, 'keypressed') end";
    let mut game = Session::plain(&[("main.lua", main), ("hook.lua", hook)]);
    let reason = game.restart_by("game/main.lua", format!("{main} function love.keypressed() log = log .. 'a' end"));
    assert!(reason.contains("it adds love.keypressed"), "{reason}");
    assert_eq!(game.ask(PRESS), "aH");
    assert!(game.restart_by("game/main.lua", main).contains("it removes love.keypressed"));
    assert_eq!(game.ask(PRESS), "H");
}
