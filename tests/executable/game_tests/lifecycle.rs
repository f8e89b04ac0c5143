//! Arguments, saves, restarts and quits.

use super::{REFUSES, each_fails, fails_with, game_of, passes};

const GAME: &str = r#"
local best = tonumber((love.filesystem.read("best"))) or 0
local luck = love.math.random()
function love.keypressed(key)
  if key == "up" then best = best + 1 end
  if key == "escape" then love.event.quit() end
  if key == "3" then love.event.quit(3) end
  if key == "x" then os.exit(false) end
  if key == "r" then love.event.quit("restart") end
  if key == "v" then love.event.restart("again") end
end
function love.quit()
  love.filesystem.write("best", best)
  return refuses
end
"#;

#[test]
fn arguments_and_saves_are_there_before_any_of_the_games_code() {
    let body = r#"
        test.start({ arguments = { "--level", 3, "한 글", "" }, saves = { size = "33", ["slots/첫 째"] = "\0\255" } })
        test.equal(words, { "--level", "3", "한 글", "" })
        test.equal({ slot, love.graphics.getWidth(), early, starts }, { "\0\255", 33, nil, "x" })"#;
    let main = r#"slot = assert(love.filesystem.read("slots/첫 째"))
        love.filesystem.append("starts", "x") starts = love.filesystem.read("starts")
        function love.load(arguments) words = { unpack(arguments) } print("loaded") end"#;
    let sandbox = game_of(main, &[("start", body)]);
    let conf = "early = love.filesystem.read('size') love.filesystem.setIdentity('mine') print('conf')
        function love.conf(t) t.identity, t.window.width = 'mine', tonumber((love.filesystem.read('size'))) or 10 end";
    sandbox.write("game/conf.lua", conf);
    let output = passes(&sandbox);
    assert_eq!(output.lines().skip(1).take(3).map(str::trim).collect::<Vec<_>>(), ["conf", "loaded", ""]);
}

#[test]
fn a_game_that_ends_without_its_arguments_can_be_given_them() {
    let main = "if arg[2] == '--version' then os.exit(7) elseif not arg[2] then os.exit(2) end";
    let tests = [
        ("plays", "test.start({ arguments = { 'go' } }) test.step()"),
        ("usage", "test.expectQuit(2)"),
        ("version", "test.start({ arguments = { '--version' } }) test.expectQuit(7)"),
    ];
    let sandbox = game_of(main, &tests);
    passes(&sandbox);
    each_fails(&sandbox, &[("", "The game ended before the test did (exit code 2)")]);
    let broken = game_of("error('broken')", &[("look", "pcall(test.step) test.picture('none')")]);
    fails_with(broken.run(&["test", "game", "--update"]), &["main.lua:1: broken"]);
    assert!(!broken.path("game/tests/pictures").exists());
}

#[test]
fn a_restart_brings_the_saves_back_and_nothing_else() {
    let body = r#"test.start({ arguments = { "word" }, saves = { best = "5" } })
        local moves, equal = require("tests.support.moves"), test.equal
        local before, count = { time = os.time(), luck = test.get("luck") }, 0
        before.self = before
        local function add() count = count + 1 end
        moves.up() add() left, refuses = true, true
        test.restart(function()
          equal({ test.get("best"), arg[2], left }, { 6, "word" })
          assert(os.time() > before.self.time and test.get("luck") ~= before.luck)
          moves.up() add()
          test.restart(function() equal({ test.get("best"), count }, { 7, 2 }) print("the end") end)
        end)"#;
    let sandbox = game_of(GAME, &[("again", body)]);
    sandbox.write("game/tests/support/moves.lua", "return { up = function() require('runtime.test').press('up') end }");
    assert!(passes(&sandbox).contains("the end"));
}

#[test]
fn a_test_follows_the_games_own_restart() {
    let body = "test.press('up') test.press('r')
        test.expectRestart(function() test.equal(test.get('best'), 1) print('the end') end)";
    assert!(passes(&game_of(GAME, &[("own", body)])).contains("the end"));
    let body = "test.press('v') test.expectRestart(function() print(love.restart) end)";
    let output = game_of(GAME, &[("twelve", body)]).run(&["test", "game", "--love-version", "12"]).success();
    assert!(output.contains("again"), "{output}");
}

#[test]
fn a_game_with_its_own_loop_is_restarted_too() {
    let main = "function love.run() while true do love.event.pump() love.graphics.present() end end";
    let body =
        "love.filesystem.write('note', 'kept') test.restart(function() print((love.filesystem.read('note'))) end)";
    assert!(passes(&game_of(main, &[("loop", body)])).contains("kept"));
}

#[test]
fn a_quit_can_be_expected_with_its_code() {
    let tests = [
        ("code", "test.press('3') test.expectQuit(3)"),
        ("exit", "test.hold('x') test.expectQuit(1)"),
        ("later", "love.event.quit() test.expectQuit()"),
        (
            "saved",
            "test.press('up') test.press('escape') test.expectQuit() test.equal(love.filesystem.read('best'), '1')",
        ),
        (
            "then",
            "test.press('escape') test.expectQuit() love.filesystem.write('best', '9')
            test.restart(function() test.equal(test.get('best'), 9) end)",
        ),
    ];
    assert!(passes(&game_of(GAME, &tests)).ends_with("5 passed, 0 failed\n"));
}

#[test]
fn an_ending_other_than_the_expected_one_fails() {
    let cases = [
        ("test.press('3')\ntest.expectQuit()", "case.lua:2: Expected the exit code 0, got 3"),
        ("refuses = true test.press('escape') test.expectQuit()", "The game did not quit within 10 s"),
        ("test.press('r') test.expectQuit()", "The game restarted, and did not quit"),
        ("test.press('r')", "The game restarted before the test ended"),
        ("test.press('x') pcall(test.step)", "The game ended before the test did (exit code 1)"),
        ("test.press('x') test.expectRestart(function() end)", "The game quit with code 1, and did not restart"),
        ("test.press('x') test.expectQuit(1)\ntest.step()", "case.lua:2: The game has quit"),
        ("test.press('x') test.expectQuit(1) assert(false, 'late')", "case.lua:1: late"),
        ("test.restart(function()\nassert(false, 'after') end)", "case.lua:2: after"),
        ("test.restart(function() os.exit() end)", "os.exit was called by the test"),
        ("test.restart(function() end)\nassert(true)", "case.lua:2: This comes after test.restart"),
        ("love.quit = function() error('unsaved') end test.restart(function() end)", "unsaved"),
    ];
    each_fails(&game_of(GAME, &[]), &cases);
}

#[test]
fn misuse_is_explained() {
    let body = r#"refuses("has no option 'args'", test.start, { args = {} })
        refuses("must be a list of strings", test.start, { arguments = { level = 3 } })
        refuses("must be a table, not a string", test.start, { arguments = "--easy" })
        refuses("a string for each file name", test.start, { saves = { best = 3 } })
        refuses("'../best' needs a plain path", test.start, { saves = { ["../best"] = "" } })
        refuses("'a' cannot be both a file and a folder", test.start, { saves = { a = "", ["a/b"] = "" } })
        test.step()
        refuses("must come first", test.start, {})
        refuses("an exit code expected, got string", test.expectQuit, "restart")
        refuses("needs the rest of the test as a function", test.restart)
        local player = { font = love.graphics.getFont() }
        refuses("The local 'player' holds a userdata", test.restart, function() print(player) end)"#;
    passes(&game_of(GAME, &[("misuse", &format!("{REFUSES}{body}"))]));
}
