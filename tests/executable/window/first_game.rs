//! A new user's way from an empty folder to a game in one file.

use std::fs;

use super::desktop::Desktop;
use super::wait_for_pixel;
use crate::common::{repository, wait_until};

/// The middle of the screen, where the new game's ball starts.
const BALL: [i16; 2] = [512, 384];
/// The colour of a menu's buttons.
const BUTTON: u32 = 0x2b3049;

/// Ends the game as its player would.
fn quit(desktop: &mut Desktop) {
    desktop.run("xdotool search --sync --onlyvisible --name '^mygame' windowactivate --sync; xdotool key Escape");
    wait_for_pixel(desktop, [440, 450], BUTTON);
    desktop.run("xdotool key Down Down Return");
    assert_eq!(desktop.wait_for_exit(), Some(0));
    wait_for_pixel(desktop, BALL, 0);
}

#[test]
fn a_game_is_made_edited_tested_and_packed() {
    let mut desktop = Desktop::managed();
    desktop.sandbox.run(&["new", "mygame"]).success();

    let mut watch = desktop.sandbox.command();
    watch.args(["--watch", "mygame"]);
    desktop.launch(watch);
    wait_for_pixel(&desktop, BALL, 0x66ccff);
    let main = fs::read_to_string(desktop.sandbox.path("mygame/main.lua")).unwrap();
    desktop.sandbox.write("mygame/main.lua", main.replace("0.4, 0.8, 1", "1, 0, 0"));
    wait_for_pixel(&desktop, BALL, 0xff0000);
    quit(&mut desktop);

    assert!(desktop.sandbox.run(&["test", "mygame"]).success().contains("1 passed, 0 failed"));

    desktop.sandbox.run(&["pack", "mygame", "-o", "play"]).success();
    fs::remove_dir_all(desktop.sandbox.path("mygame")).unwrap();
    desktop.launch(desktop.sandbox.program(desktop.sandbox.path("play")));
    wait_for_pixel(&desktop, BALL, 0xff0000);
    quit(&mut desktop);
}

#[test]
fn a_whole_game_plays_packed_in_a_resized_window() {
    const PANEL: u32 = 0x141626;
    let mut desktop = Desktop::managed();
    let game = repository().join("examples/orchard");
    desktop.sandbox.run(&["pack", game.to_str().unwrap(), "-o", "play"]).success();
    desktop.launch(desktop.sandbox.program(desktop.sandbox.path("play")));
    desktop.run("xdotool search --sync --onlyvisible --name ^Orchard windowactivate --sync windowsize %1 700 400");
    desktop.run("xdotool getactivewindow windowmove 0 0");
    // The game now has its own size, in the middle of the window, where the first button is.
    wait_for_pixel(&desktop, [430, 236], BUTTON);
    desktop.run("xdotool getactivewindow mousemove --window %1 280 192 click 1");
    wait_until("the save", || desktop.sandbox.path("orchard/saves/slot-game.json").exists());
    desktop.run("xdotool key space");
    wait_for_pixel(&desktop, [430, 338], PANEL);
}
