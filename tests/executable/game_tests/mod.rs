//! `runtime test`.

mod checks;
mod devices;
mod languages;
mod lifecycle;
mod orphans;
mod variables;

use std::fs;

use crate::common::{Outcome, Sandbox};

const CONF: &str = "function love.conf(t) t.window.width, t.window.height = 40, 20 end";

const GAME: &str = r#"
local x, speed = 0, 60
events = {}
for _, name in ipairs({ "keypressed", "keyreleased", "textinput", "mousepressed", "mousereleased", "wheelmoved" }) do
  love[name] = function(a, b) events[#events + 1] = name .. " " .. a .. " " .. tostring(b) end
end
function love.update(dt)
  if love.keyboard.isDown("right") then x = x + speed * dt end
  if love.keyboard.isDown("x") then error("the game broke") end
  if love.keyboard.isDown("q") then love.event.quit() end
end
function love.draw() love.graphics.rectangle("fill", x, 0, 10, 10) end
"#;

/// The game, with one test for each name and body.
fn game(tests: &[(&str, &str)]) -> Sandbox {
    game_of(GAME, tests)
}

/// The same, with another main.lua.
fn game_of(main: &str, tests: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new(&[("conf.lua", CONF), ("main.lua", main)]);
    for (name, body) in tests {
        sandbox.write(&format!("game/tests/{name}.lua"), format!("local test = require('runtime.test') {body}"));
    }
    sandbox
}

#[track_caller]
fn fails_with(outcome: Outcome, messages: &[&str]) {
    assert_eq!(outcome.code, Some(1), "{outcome:#?}");
    for message in messages {
        assert!(outcome.stdout.contains(message), "expected '{message}' in:\n{}", outcome.stdout);
    }
}

#[track_caller]
fn passes(sandbox: &Sandbox) -> String {
    sandbox.run(&["test", "game"]).success()
}

/// Runs a test for each body, all of which must fail with their message.
#[track_caller]
fn each_fails(sandbox: &Sandbox, cases: &[(&str, &str)]) {
    for (body, message) in cases {
        sandbox.write("game/tests/case.lua", format!("local test = require('runtime.test') {body}"));
        fails_with(sandbox.run(&["test", "game", "case"]), &[message]);
    }
}

/// Defines `refuses(message, function, ...)` for a test, which checks many errors in one run.
const REFUSES: &str = "local function refuses(message, action, ...)
      local ok, problem = pcall(action, ...)
      assert(not ok, 'no error, in the place of: ' .. message)
      assert(problem:find(message, 1, true), problem)
    end ";

#[test]
fn a_test_plays_the_game_and_reads_its_state() {
    let body = r#"
        test.hold("right") test.wait(0.1) test.release("right")
        test.near(test.get("x"), 7)
        test.set("speed", 120) test.press("right")
        test.near(test.get("x"), 9)
        test.set("events", {})
        test.type("é!") test.click(3, 4, 2) test.scroll(0, -1)
        test.equal(events, { "textinput é nil", "textinput ! nil", "mousepressed 3 4", "mousereleased 3 4", "wheelmoved 0 -1" })
        test.hold("right") test.waitUntil(function() return test.get("x") > 20 end)
        test.near(test.get("x"), 21)"#;
    assert!(game(&[("play", body)]).run(&["test", "game"]).success().ends_with("1 passed, 0 failed\n"));
}

#[test]
fn a_game_with_its_own_endless_loop_is_tested_too() {
    let sandbox =
        game(&[("count", "test.equal(test.get('frames'), 1) test.step(4) test.equal(test.get('frames'), 5)")]);
    let main = "local frames = 0
        function love.run()
          love.run = nil
          while true do love.event.pump() frames = frames + 1 love.graphics.present() end
        end";
    sandbox.write("game/main.lua", main);
    sandbox.run(&["test", "game"]).success();
}

#[test]
fn a_game_for_an_old_version_gets_input_in_its_own_terms() {
    let sandbox = game(&[("old", "test.press('space') test.click(1, 2) test.equal(heard, ' l')")]);
    sandbox.write("game/conf.lua", "function love.conf(t) t.version = '0.9.2' end");
    let main =
        "function love.keypressed(key) heard = key end function love.mousepressed(_, _, b) heard = heard .. b end";
    sandbox.write("game/main.lua", main);
    sandbox.run(&["test", "game"]).success();
}

#[test]
fn each_test_has_a_fresh_game_and_an_empty_save_folder() {
    let body = "assert(not touched and not love.filesystem.getInfo('save')) touched = true
        assert(love.filesystem.write('save', 'test'))";
    let sandbox = game(&[("one", body), ("두 번째", body)]);
    sandbox.write("love/game/save", "player");
    assert!(sandbox.run(&["test", "game"]).success().ends_with("2 passed, 0 failed\n"));
    assert_eq!(fs::read_to_string(sandbox.path("love/game/save")).unwrap(), "player");
}

#[test]
fn every_kind_of_failure_is_explained_and_the_other_tests_still_run() {
    let sandbox = game(&[
        ("broken", "\ntest.press('x')"),
        ("equal", "test.equal({ list = { 1, 2 } }, { list = { 1, 3 } })"),
        ("exit", "os.exit(0)"),
        ("key", "test.press('spacebar')"),
        ("never", "test.waitUntil(function() end, 0.1)"),
        ("passing", "print('<hello>')"),
        ("quit", "test.press('q')"),
        ("syntax", "if"),
        ("unknown", "test.set('sped', 1)"),
    ]);
    let messages = [
        "main.lua:9: the game broke",
        "tests/broken.lua:2:",
        "tests/equal.lua:1: Expected 3, got 2 at .list[2]",
        "FAIL exit",
        "tests/key.lua:1: Invalid key constant: spacebar",
        "tests/never.lua:1: The condition did not come true within 0.1 s",
        "<hello>",
        "The game ended before the test did",
        "tests/syntax.lua:1:",
        "tests/unknown.lua:1: test.set cannot see 'sped'",
        "1 passed, 8 failed",
    ];
    fails_with(sandbox.run(&["test", "game", "--junit", "report.xml"]), &messages);
    let report = fs::read_to_string(sandbox.path("report.xml")).unwrap();
    for part in [r#"tests="9" failures="8""#, "&lt;hello&gt;", r#"<failure message="tests/equal.lua:1: Expected 3"#] {
        assert!(report.contains(part), "expected '{part}' in {report}");
    }
}

#[test]
fn a_test_that_hangs_is_stopped() {
    let outcome = game(&[("hang", "while true do end")]).run(&["test", "game", "--timeout", "1"]);
    fails_with(outcome, &["did not end within 1 s"]);
}

#[test]
fn pictures_are_stored_on_request_and_compared() {
    let sandbox = game(&[("look", "test.picture('start')")]);
    fails_with(sandbox.run(&["test", "game"]), &["tests/pictures/look/start.png: there is no such picture yet"]);
    assert!(sandbox.run(&["test", "game", "--update"]).success().contains("Stored game"));
    assert!(!sandbox.run(&["test", "game", "--update"]).success().contains("Stored"));
    assert!(!sandbox.path("game/tests/failures").exists());

    sandbox.write("game/main.lua", GAME.replace("x, speed = 0", "x, speed = 1"));
    fails_with(sandbox.run(&["test", "game"]), &["20 of its pixels (2.500%) differ"]);
    let difference = image::open(sandbox.path("game/tests/failures/look/start.diff.png")).unwrap().into_rgb8();
    let marked: Vec<_> = (0..40).filter(|&x| difference.get_pixel(x, 0).0 == [255, 0, 255]).collect();
    assert_eq!(marked, [0, 10]);

    sandbox.write("game/tests/look.lua", "require('runtime.test').picture('start', 2.5)");
    sandbox.run(&["test", "game"]).success();
}

#[test]
fn names_choose_tests_and_mistakes_are_refused() {
    let sandbox = game(&[("good", ""), ("bad", "error()")]);
    Outcome::of(sandbox.command().args(["test", ".", "tests/good.lua"]).current_dir(sandbox.path("game"))).success();
    sandbox.run(&["test", "game", "god"]).fails_with("no test named 'god'. It has bad.lua, good.lua");
    sandbox.run(&["test", "game", "--junit", "none/report.xml"]).fails_with("none/report.xml");
    game(&[]).run(&["test", "game"]).fails_with("'game' has no tests");
    let outside = Sandbox::new(&[("main.lua", "require('runtime.test')")]);
    outside.run(&["--headless", "game"]).fails_with("works only under `runtime test`");
}

#[test]
fn no_folder_name_leads_to_the_players_saves() {
    let (app_data, variable, saves) = cfg_select! {
        windows => ("AppData/Roaming", "APPDATA", "LOVE"),
        target_os = "macos" => ("Library/Application Support", "XDG_DATA_HOME", "LOVE"),
        _ => (".local/share", "XDG_DATA_HOME", "love"),
    };
    let body = format!(
        r#"local fs = love.filesystem
        local homes = {{ fs.getUserDirectory(), (os.getenv("USERPROFILE") or os.getenv("HOME")) .. "/" }}
        local folders = {{ fs.getSaveDirectory() .. "/../../", fs.getAppdataDirectory() .. "/", os.getenv("{variable}") .. "/" }}
        for _, home in ipairs(homes) do table.insert(folders, home .. "{app_data}/") end
        fs.write("slot", "test")
        for _, folder in ipairs(folders) do test.equal(io.open(folder .. "{saves}/game/slot"):read("*a"), "test") end"#
    );
    let sandbox = game(&[("reach", &body)]);
    let saves = [format!("{saves}/game/slot"), format!("{app_data}/{saves}/game/slot")];
    saves.iter().for_each(|save| sandbox.write(save, "player"));
    sandbox.run(&["test", "game"]).success();
    assert_eq!(saves.map(|save| sandbox.read(&save)), ["player"; 2]);
}

#[test]
fn the_tests_can_run_on_another_api() {
    let sandbox = game(&[("version", "test.equal(love._version, '12.0')")]);
    fails_with(sandbox.run(&["test", "game"]), &["got \"11.5\""]);
    sandbox.run(&["test", "game", "--love-version", "12"]).success();
}
