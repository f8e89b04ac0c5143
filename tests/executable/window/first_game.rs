//! A new user's way from an empty folder to a game in one file.

use std::fs;

use super::desktop::Desktop;
use super::wait_for_pixel;

/// The middle of the screen, where the new game's ball starts.
const BALL: [i16; 2] = [512, 384];

/// Ends the game as its player would.
fn press_escape(desktop: &mut Desktop) {
    desktop.run("xdotool search --sync --onlyvisible --name '^mygame' windowactivate --sync; xdotool key Escape");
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
    press_escape(&mut desktop);

    assert!(desktop.sandbox.run(&["test", "mygame"]).success().contains("1 passed, 0 failed"));

    desktop.sandbox.run(&["pack", "mygame", "-o", "play"]).success();
    fs::remove_dir_all(desktop.sandbox.path("mygame")).unwrap();
    desktop.launch(desktop.sandbox.program(desktop.sandbox.path("play")));
    wait_for_pixel(&desktop, BALL, 0xff0000);
    press_escape(&mut desktop);
}
