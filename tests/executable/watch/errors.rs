//! Errors show over the game, and go when they are fixed.

use image::RgbImage;

use super::session::Session;
use crate::common::Sandbox;

const GREEN: [u8; 3] = [0, 255, 0];
const RED: [u8; 3] = [255, 0, 0];

const MAIN: &str = "local score, canvas = 0, love.graphics.newCanvas()
function add() score = score + 1 return score end
function love.errorhandler() os.exit(3) end
function love.draw()
  love.graphics.clear(0, 1, 0)
  love.graphics.push()
  love.graphics.setCanvas(canvas)
  --here
  love.graphics.setCanvas()
  love.graphics.pop()
  love.graphics.setColor(1, 0, 0)
  love.graphics.rectangle('fill', 0, 0, 10, 10)
end";

fn game() -> Session {
    let mut game = Session::start(Sandbox::new(&[("main.lua", MAIN)]), "");
    assert_eq!(game.ask("add()"), "1");
    game
}

/// Checks that the game's picture is there, and returns whether its lower part is covered.
#[track_caller]
fn shows_error(picture: &RgbImage) -> bool {
    assert_eq!([picture[(5, 5)].0, picture[(50, 50)].0], [RED, GREEN]);
    picture[(2, 295)].0 != GREEN
}

#[test]
fn a_syntax_error_shows_while_the_game_goes_on() {
    let mut game = game();
    game.change("main.lua", &[("--here", "= =")]);
    game.wait_for("Error: main.lua:8:");
    assert_eq!(game.ask("add()"), "2");
    let (code, picture) = game.quit();
    assert!(code == Some(0) && shows_error(&picture));
}

#[test]
fn an_error_in_a_frame_shows_over_the_last_whole_one() {
    let mut game = game();
    game.change("main.lua", &[("--here", "error('\\255 bad')")]);
    game.wait_for("Error: main.lua:8:");
    let (code, picture) = game.quit();
    assert!(code == Some(1) && shows_error(&picture));
}

#[test]
fn errors_go_when_they_are_fixed() {
    let mut game = game();
    for mistake in ["= =", "error({})", "local function f() return 1 + f() end f()", "require 'missing'"] {
        game.change("main.lua", &[("--here", mistake)]);
        game.wait_for("Error: ");
        game.edit("main.lua", &[(mistake, "--here")]);
    }
    assert_eq!(game.ask("add(), love.graphics.getStackDepth()"), "2 0");
    let (code, picture) = game.quit();
    assert!(code == Some(0) && !shows_error(&picture));
}

#[test]
fn a_line_that_fails_runs_again_and_costs_no_state() {
    let mut game = Session::plain(&[("main.lua", "player = { x = 0, speed = 1 }")]);
    game.ask("rawset(player, 'x', 5) and nil");
    game.change("main.lua", &[("speed = 1 }", "speed = require 'speed' } after = true")]);
    game.wait_for("Error: main.lua:1: module 'speed' not found");
    game.put("game/speed.lua", "return 7");
    game.wait_for("Reloaded main.lua");
    assert_eq!(game.ask("player.x, player.speed, after"), "5 7 true");
}

#[test]
fn removing_a_broken_file_ends_its_error() {
    let mut game = Session::plain(&[("main.lua", "require 'a' function love.update() --[[]] end"), ("a.lua", "n = 1")]);
    game.put("game/a.lua", "n = =");
    game.wait_for("Error: a.lua:1:");
    game.change("main.lua", &[("--[[]]", "error('no')")]);
    game.wait_for("Error: main.lua:1: no");
    std::fs::remove_file(game.sandbox.path("game/a.lua")).unwrap();
    game.edit("main.lua", &[("error('no')", "print('running')")]);
    game.wait_for("running");
}

#[test]
fn a_module_that_failed_to_load_is_tried_again() {
    let mut game = Session::plain(&[
        ("main.lua", "function love.update() if wanted then print('got ' .. require 'late') end end"),
        ("late.lua", "local a = 'it' error('no') return a"),
    ]);
    game.ask("rawset(_G, 'wanted', true) and nil");
    game.wait_for("Error: late.lua:1: no");
    game.edit("late.lua", &[("error('no')", "")]);
    game.wait_for("got it");
}

#[test]
fn a_state_that_failed_to_enter_is_entered() {
    let main = "level = {} function level:enter(from, ...) self.hero = wrong(from, ...) end
        function love.update() if wanted then wanted = nil return level:enter('a', 'b') end end";
    let mut game = Session::plain(&[("main.lua", main)]);
    game.ask("rawset(_G, 'wanted', true) and nil");
    game.wait_for("Error: main.lua:1: attempt to call global 'wrong'");
    game.edit("main.lua", &[("wrong(from, ...)", "from .. (...)")]);
    assert_eq!(game.ask("level.hero"), "ab");
}

#[test]
fn a_game_that_fails_to_start_starts_over_when_fixed() {
    let mut game = Session::plain(&[("main.lua", "function love.load() end")]);
    game.change("main.lua", &[(" end", " print('loaded ' .. assert(love.filesystem.read('level.txt'))) end")]);
    game.wait_for("Error: main.lua:1: Could not open file level.txt");
    game.ask("love.event.quit('restart')");
    game.wait_for("Error: main.lua:1: Could not open file level.txt");
    game.put("game/level.txt", "one");
    game.wait_for("Restarting");
    game.wait_for("loaded one");
}

#[test]
fn a_restart_lets_a_healthy_game_save() {
    let main = "print('loaded ' .. (love.filesystem.read('save') or 'nothing'))
        function love.quit() love.filesystem.append('save', 'progress') return true end";
    let mut game = Session::plain(&[("main.lua", main)]);
    game.ask("love.event.push('keypressed', 'lctrl'), love.event.push('keypressed', 'f5')");
    assert_eq!(game.wait_for("loaded "), "progress");
    game.change("conf.lua", &[("400", "500")]);
    assert_eq!(game.wait_for("loaded "), "progressprogress");
}

#[test]
fn a_limit_of_frames_also_ends_the_wait() {
    for (conf, main) in [("", "error('no')"), ("error('no')", ""), ("", "function love.quit() error('no') end")] {
        let sandbox = Sandbox::new(&[("conf.lua", conf), ("main.lua", main)]);
        sandbox.run(&["--headless", "--watch", "--frames", "2", "game"]).fails_with(".lua:1: no");
    }
}
