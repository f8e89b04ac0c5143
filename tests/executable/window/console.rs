//! The console and the clip key of `--watch`.

use super::{Desktop, wait_for_pixel, x11};
use crate::clips::{BLUE, Clip};
use crate::common::{Process, wait_until};

const CONF: &str = "function love.conf(t) t.modules.audio = false local window = t.screen or t.window
  t.title, window.title, window.width, window.height, window.x, window.y = 'Reporter', 'Reporter', 320, 240, 100, 100
end";

/// A point that the panel covers, clear of its text.
const UNDER_PANEL: [i16; 2] = [102, 102];

const GAME: &str = r#"
io.stdout:setvbuf("line")
local score, player = 5, setmetatable({ bag = { "a", { gold = 1 } } }, { __index = { jump = print, juice = 1 } })
local function unused() error("bang") end
trap = setmetatable({}, { __index = function() print("sprung") end })
parting = newproxy(true)
getmetatable(parting).__gc = function() print("closed") end
function love.update()
  if seen ~= score then seen = score print("score", score) end
  if crash then crash = nil error("crashed") end
end
function love.draw() love.graphics.clear(0, 0, 1) end
"#;

/// Plays `main` under `--watch`, with its errors among its output.
fn watch(mut desktop: Desktop, main: &str, options: &[&str]) -> Desktop {
    desktop.sandbox.write("game/conf.lua", CONF);
    desktop.sandbox.write("game/main.lua", main);
    let mut command = desktop.sandbox.command();
    command.args(options).args(["--watch", "game"]);
    desktop.launch_by(Process::merged, command);
    desktop.skip_to("F8 opens a Lua console, and F9 saves");
    wait_for_pixel(&desktop, UNDER_PANEL, 0x0000ff);
    desktop.xdotool("windowactivate --sync $W");
    desktop
}

fn open(desktop: &Desktop) {
    desktop.xdotool("key F8");
    wait_until("the panel", || x11::pixel(&desktop.display, UNDER_PANEL[0], UNDER_PANEL[1]).unwrap() != 0x0000ff);
}

fn opened() -> Desktop {
    let desktop = watch(Desktop::managed(), GAME, &[]);
    open(&desktop);
    desktop
}

fn type_text(desktop: &Desktop, text: &str) {
    desktop.sandbox.write("typed", text);
    desktop.xdotool("type --delay 2 --file typed");
}

/// Presses Enter, and returns the lines from the echo on, up to one that starts with `last`.
#[track_caller]
fn enter(desktop: &Desktop, last: &str) -> Vec<String> {
    desktop.xdotool("key Return");
    let mut lines = Vec::from_iter(desktop.skip_to("> ").pop());
    lines.extend(desktop.skip_to(last));
    lines
}

#[track_caller]
fn check(desktop: &Desktop, code: &str, expected: &str) {
    type_text(desktop, code);
    assert_eq!(enter(desktop, "")[1], expected);
}

#[test]
fn the_prompt_reads_and_sets_locals_and_globals() {
    let desktop = opened();
    check(&desktop, "score * 2, seen, nil", "10, 5, nil");
    check(&desktop, "score = ans + 1", "score\t11");
    check(&desktop, "locals('main.lua').score = 12", "score\t12");
    check(&desktop, "player.me = player return player", r#"{ bag = { "a", { gold = 1 } }, me = <cycle> }"#);
    type_text(&desktop, "function add(more)\rscore = score +\rmore end\r");
    desktop.skip_to("   more end");
    check(&desktop, "add(8)", "score\t20");
    check(&desktop, r#"'\255\n' .. unused"#, "prompt:1: attempt to concatenate upvalue 'unused' (a function value)");
    check(&desktop, r#"'\255\n', unused"#, r#""\xff\n", <function main.lua:4>"#);
    type_text(&desktop, "t = {} for i = 1, 1e5 do t[i] = t end return t, ('x'):rep(1e7)");
    let lines = enter(&desktop, "}");
    assert!(lines.len() < 20 && lines.concat().contains("... 99900 more") && lines.concat().ends_with("0000 bytes)"));
    type_text(&desktop, "os.exit(3, true)");
    enter(&desktop, "closed");
    assert_eq!(desktop.exit_code(), Some(3));
}

#[test]
fn no_mistake_at_the_prompt_harms_the_game() {
    let desktop = opened();
    check(&desktop, "x = = 1", "prompt:1: unexpected symbol near '='");
    check(&desktop, "unused()", "main.lua:4: bang");
    check(&desktop, "while true do pcall(function() repeat until false end) end", "Stopped after 2 seconds");
    check(&desktop, "coroutine.yield()", "The prompt cannot yield");
    check(&desktop, "g = love.graphics g.push() g.setCanvas(g.newCanvas()) error({ 1 })", "{ 1 }");
    check(&desktop, "g.getStackDepth(), g.getCanvas()", "0, nil");
    check(&desktop, "function love.draw() print('compiling', (jit.status())) love.draw = nil end", "compiling\ttrue");
    type_text(&desktop, "string.format, string.find, table.concat, pairs, type = nil\r");
    desktop.skip_to("> string");
    check(&desktop, "score = 6 return { score }", "{ 6 }");
    desktop.skip_to("score\t6");
}

#[test]
fn completion_editing_and_history() {
    let desktop = opened();
    check(&desktop, "pla\t.b\t[2].go\t", "1");
    check(&desktop, "player.jump = type return player:ju\t()", r#""table""#);
    type_text(&desktop, "trap.x.\t");
    desktop.xdotool("key ctrl+c");
    type_text(&desktop, "love.system.setCl\t('\\237\\149\\156\\234\\184\\128')");
    desktop.xdotool("key Return");
    assert!(!desktop.skip_to("> love.system.setClipboardText").contains(&"sprung".into()));
    desktop.xdotool("key apostrophe ctrl+v ctrl+v apostrophe Left BackSpace Home numbersign");
    assert_eq!(enter(&desktop, ""), ["> #'한글한'", "9"]);

    check(&desktop, "love.event.quit('restart')", "true");
    desktop.skip_to("score\t5");
    desktop.xdotool("windowactivate --sync $W key Up Up Up Down");
    assert_eq!(enter(&desktop, ""), ["> #'한글한'", "9"]);

    let mut desktop = desktop;
    desktop.signal("TERM");
    desktop.wait_for_exit();
    let desktop = watch(desktop, GAME, &[]);
    desktop.xdotool("key F8 Up");
    assert_eq!(enter(&desktop, ""), ["> #'한글한'", "9"]);
}

#[test]
fn the_game_gets_no_keys_while_the_console_is_open() {
    let desktop = watch(Desktop::managed(), include_str!("reporter.lua"), &[]);
    desktop.ask("love.keyboard.setTextInput(false)");
    desktop.xdotool("keydown Left key F8");
    desktop.expect(&["keypressed left left false", "keyreleased left left"]);
    desktop.xdotool("keyup Left keydown shift");
    assert_eq!(desktop.ask("love.keyboard.isDown('left', 'lshift', 'f8')"), "false");
    desktop.xdotool("keyup shift");
    check(&desktop, "love.keyboard.hasTextInput(), love.keyboard.hasKeyRepeat()", "false, false");
    desktop.xdotool("key x Escape a ctrl+F8");
    #[rustfmt::skip]
    desktop.expect(&[
        "keypressed a a false", "keyreleased a a", "keypressed lctrl lctrl false", "keypressed f8 f8 false",
    ]);
    wait_for_pixel(&desktop, UNDER_PANEL, 0x0000ff);
}

#[test]
fn the_console_works_with_any_api_and_loop() {
    let waiting = "function love.run()
      love.graphics.setBackgroundColor(0, 0, 255) love.graphics.clear(0, 0, 255) love.graphics.present()
      love.graphics.setScissor(0, 0, 1, 1) love.graphics.scale(0)
      while true do love.event.wait() end
    end";
    let usual = "function love.load() love.graphics.setBackgroundColor(0, 0, 255) end";
    for (version, main) in [("0.7", usual), ("0.8", waiting), ("0.10", usual), ("11", waiting), ("12", usual)] {
        let desktop = watch(Desktop::managed(), &format!("local n = 7 {main}"), &["--love-version", version]);
        open(&desktop);
        check(&desktop, "n * 6", "42");
        desktop.xdotool("key F8");
        wait_for_pixel(&desktop, UNDER_PANEL, 0x0000ff);
    }
}

#[test]
fn the_console_and_the_clip_key_work_after_an_error() {
    let desktop = opened();
    desktop.sandbox.write("clip-1.gif", "mine");
    check(&desktop, "crash = true", "Error: main.lua:10: crashed");
    check(&desktop, "score", "5");
    desktop.xdotool("key F9");
    assert!(desktop.skip_to("Saved the last").pop().unwrap().ends_with("clip-2.gif"));
    let clip = Clip::at(&desktop.sandbox.path("clip-2.gif"));
    assert!(clip.0.iter().all(|(_, picture)| picture.pixels().all(|pixel| pixel.0 == BLUE)), "no overlay is in it");
    assert_eq!(desktop.sandbox.read("clip-1.gif"), "mine");
    desktop.xdotool("key Escape Escape");
    assert_eq!(desktop.exit_code(), Some(1));
}
