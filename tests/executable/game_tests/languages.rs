//! Tests and games in Fennel, Teal and MoonScript. The loader here compiles each as Lua, once its `@` are taken out.

use super::{REFUSES, fails_with, game_of, passes};
use crate::common::Sandbox;

const LOADER: &str = r#"
local assert = assert
local namings = { fnl = function(_, text) return text end, tl = function(path) return "@./" .. path end,
  moon = function(path) return "@" .. love.filesystem.getSource() .. "/" .. path end }
table.insert(package.loaders, function(module)
  for extension, name in pairs(namings) do
    local path = module:gsub("%.", "/") .. "." .. extension
    local text = love.filesystem.read(path)
    if text then return function() return assert(loadstring(text:gsub("@", ""), name(path, text)))() end end
  end
  return "\n\tno such script"
end)
"#;

fn write_test(sandbox: &Sandbox, file: &str, body: &str) {
    sandbox.write(&format!("game/tests/{file}"), format!("@local test = require('runtime.test') {body}"));
}

#[test]
fn tests_are_run_by_the_games_loader_and_see_its_variables() {
    let main = format!("{LOADER} require('play') require('src.bag') require('hero') _G.assert = print");
    let sandbox = game_of(&main, &[]);
    let play = "@local game_over_3f, l@ives, l@ives0 = false, 1, 2\n__fnl_global__high_2dscore = 7
        function love.keypressed() game_over_3f = true end";
    sandbox.write("game/play.fnl", play);
    sandbox.write("game/src/bag.tl", "@local coins = 5 return {}");
    sandbox.write("game/hero.moon", "@local name = 'Ada' return name");
    let body = r#"test.press("a")
        test.equal({ test.get("game-over?", "play.fnl"), test.get("high-score") }, { true, 7 })
        test.equal(test.get("lives", "play.fnl"), 2)
        test.equal({ test.get("coins", "src/bag.tl"), test.get("name", "hero.moon") }, { 5, "Ada" })
        refuses("cannot see 'game-over'", test.get, "game-over", "play.fnl")
        test.restart(function() test.equal(test.get("game-over?", "play.fnl"), false) end)"#;
    for file in ["a.fnl", "두 번째.tl", "c.moon"] {
        write_test(&sandbox, file, &format!("{REFUSES}{body}"));
    }
    sandbox.write("game/tests/types.d.tl", "declarations");
    assert!(passes(&sandbox).ends_with("3 passed, 0 failed\n"));
    write_test(&sandbox, "wrong.tl", "\nreturn assert(false, 'checked')");
    fails_with(sandbox.run(&["test", "game", "wrong"]), &["tests/wrong.tl:2: checked"]);
}

#[test]
fn a_test_that_cannot_be_loaded_is_never_passed_over_in_silence() {
    let sandbox = game_of("", &[("built", "")]);
    for file in ["jump.fnl", "built.moon", "v1.2.tl"] {
        write_test(&sandbox, file, "");
    }
    let messages = [
        "tests/jump.fnl needs the game's loader for Fennel, but it has added none to package.loaders",
        "note: tests/built.moon is not run, since tests/built.lua is taken for its compiled form",
        "tests/v1.2.tl cannot be loaded",
        "1 passed, 2 failed",
    ];
    fails_with(sandbox.run(&["test", "game"]), &messages);
    sandbox.write("game/main.lua", "table.insert(package.loaders, function() return '\\n\\tno file in src' end)");
    fails_with(sandbox.run(&["test", "game", "jump"]), &["finds 'tests.jump'", "no file in src"]);
    write_test(&sandbox, "jump.tl", "");
    sandbox.run(&["test", "game"]).fails_with("tests/jump.fnl and tests/jump.tl are one module");
}
