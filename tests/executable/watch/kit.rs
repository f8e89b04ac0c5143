//! The kit's objects follow their hooks and options, and a hook that an error has cut short runs again.

use super::session::Session;
use crate::common::Sandbox;

const CLASSES: &str = "kit = require 'kit'
Level, Menu, Ball, Spin = kit.Scene:extend(), kit.Scene:extend(), kit.Actor:extend(), kit.Component:extend()
seen = {}
function note(word) seen[word] = (seen[word] or 0) + 1 end
";

fn game(main: &str) -> Session {
    Session::start(Sandbox::new(&[("main.lua", &format!("{CLASSES}{main}"))]), "")
}

/// The value of `expression` after a whole frame.
fn soon(game: &mut Session, expression: &str) -> String {
    game.ask("nil");
    game.ask(expression)
}

#[test]
fn hooks_are_added_and_removed() {
    let mut game = game("level = Level() kit.Stage():run(level) level:add(Ball()):add(Spin()) --[[]]");
    let repeated = ["Ball:draw", "Ball:update", "Spin:draw", "Spin:update", "Spin:lateUpdate"];
    let single = ["Ball:init", "Spin:init", "Level:enter"];
    let hooks = String::from_iter(repeated.iter().chain(&single).map(|h| format!("function {h}() note '{h}' end ")));
    game.edit("main.lua", &[("--[[]]", &hooks)]);
    for hook in repeated {
        assert_eq!(soon(&mut game, &format!("seen['{hook}'] > 0")), "true", "{hook}");
    }
    for hook in single {
        assert_eq!(game.ask(&format!("seen['{hook}']")), "1", "{hook}");
    }
    game.edit("main.lua", &[(&hooks, "")]);
    game.ask("rawset(_G, 'seen', {}) and nil");
    assert_eq!(soon(&mut game, "next(seen)"), "nil");
}

#[test]
fn options_are_edited() {
    let mut game = game(
        "local ACTIONS = { jump = { 'space' }, fire = { 'f' }, duck = { 'd' } }
        input = kit.Input({ actions = ACTIONS })
        space = kit.Space({ cellSize = 64 })
        machine = kit.StateMachine({ state = 'a', states = { a = {}, b = { enter = function() note 'b' end } } })
        machine:update(0)
        map = kit.TileMap({ columns = 1, rows = 1, tileSize = 8 })
        function tap(key, action) input:handle('keypressed', key) input:update() return input:held(action) end",
    );
    game.ask("input:bind('fire', { 'g' })");
    game.change("main.lua", &[("'space'", "'spaec'")]);
    game.wait_for("Error: main.lua: ");
    let edits = [("'spaec'", "'j'"), ("duck", "dash"), ("64", "8"), ("state = 'a'", "state = 'b'")];
    game.edit("main.lua", &edits);
    assert_eq!(game.ask("tap('j', 'jump'), tap('g', 'fire'), tap('d', 'dash'), seen.b"), "true true true 1");
    assert_eq!(game.ask("(pcall(tap, 'd', 'duck'))"), "false");
    game.change("main.lua", &[("columns = 1", "columns = 2")]);
    game.wait_for("Restarting: main.lua has changed, and a TileMap has another size");
    assert_eq!(game.ask("map:get(2, 1)"), "0");
}

#[test]
fn a_stage_that_is_replaced_gets_no_more_events() {
    let mut game = game("function Level:keypressed() note 'key' end kit.Stage():run(Level())");
    game.edit("main.lua", &[("Stage()", "Stage({ maxDelta = 1 })")]);
    assert_eq!(game.ask("love.handlers.keypressed('a'), seen.key"), "nil 1");
}

/// Each hook has `HOOK` in it, and runs once the expression has been a frame's `update`.
#[test]
fn a_hook_that_has_failed_runs_again() {
    let cases = [
        ("function Menu:enter() self:add(Ball()) HOOK end", "stage:switch(Menu())", "#stage.scene:all() == 1"),
        ("function Level:leave() HOOK end", "stage:switch(Menu())", "stage.scene:is(Menu)"),
        ("function Level:cover() HOOK end", "stage:push(Menu())", "stage.scene:is(Menu)"),
        ("function Level:uncover(n) assert(n == 5) HOOK end", "stage:push(Menu()) stage:pop(5)", "#stage._stack == 1"),
        ("function Ball:init() self:add(Spin()) HOOK end", "level:add(Ball())", "#level:all()[1]._components == 1"),
        ("function Spin:init() HOOK end", "level:add(Ball()):add(Spin())", "#level:all() == 1"),
        ("function Ball:shutdown() HOOK end", "level:add(Ball()):destroy()", "#level:all() == 0"),
        (
            "function Ball:init() HOOK end",
            "level.timer:after(0, function() level:add(Ball()) end)",
            "#level:all() == 1",
        ),
        (
            "local script = { 'Hello', onFinish = function() HOOK end }",
            "level:add(kit.Dialogue(script)):finish()",
            "true",
        ),
        ("function Level:textinput(text) assert(text) HOOK end", "love.event.push('textinput', 'a')", "true"),
        (
            "local states = { a = {}, b = { enter = function(_, n) assert(n == 5) HOOK end } }",
            "level:add(Ball()):add(kit.StateMachine({ states = states, state = 'a' })):switch('b', 5)",
            "true",
        ),
        (
            "function Ball:onEnter() HOOK end",
            "for _, class in ipairs({ Ball, kit.Actor }) do level:add(class()):add(kit.Collider({ radius = 5 })) end",
            "true",
        ),
    ];
    for (hook, trigger, check) in cases {
        let mut game = game(&format!(
            "{} level, stage = Level(), kit.Stage() stage:run(level)
            function Level:update() if wanted then wanted = nil {trigger} end end",
            hook.replace("HOOK", "wrong() note 'done'")
        ));
        game.ask("rawset(_G, 'wanted', true) and nil");
        game.wait_for("Error: main.lua:5: attempt to call global 'wrong'");
        game.edit("main.lua", &[("wrong()", "worse()")]);
        game.wait_for("Error: main.lua:5: attempt to call global 'worse'");
        game.edit("main.lua", &[("worse()", "")]);
        assert_eq!(soon(&mut game, &format!("seen.done, {check}")), "1 true", "{hook}");
    }
}
