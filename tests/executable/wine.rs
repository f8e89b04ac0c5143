//! Games that are packed here for Windows play under Wine. `./dev wine` builds the player, sets Wine up and runs these.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::common::{Outcome, Process, Sandbox, repository, wait_until};
use crate::native_module::{PRINTED, WAYS, with_libraries, write_game};

const EXECUTABLE: &str = "내 게임.exe";

/// The module imports Lua from `lua51.dll`, as those for LÖVE do.
const BUILD: &str = "
    printf '%s\\n' EXPORTS luaL_checknumber lua_pushfstring lua_pushcclosure luaJIT_setmode luaopen_bit lua_cpcall >../lua.def
    x86_64-w64-mingw32-dlltool --dllname lua51.dll --input-def ../lua.def --output-lib ../lua.a &&
    x86_64-w64-mingw32-gcc -shared ../helper.c -o helper.dll &&
    x86_64-w64-mingw32-gcc -shared ../twice.c helper.dll ../lua.a -o twice.dll";

const PATH_WITHOUT_EXTENSION: (&str, &str) = (
    "lib",
    "require('ffi').load(love.filesystem.getRealDirectory('lib') .. '/lib/helper') require('ffi').load('lib/helper')
    twice = assert(package.loadlib('lib/twice.dll', 'luaopen_twice'))()",
);

/// Packs a game, and gives the command that plays it with its saves in the sandbox.
fn packed(sandbox: &Sandbox, game: &str) -> Command {
    sandbox.run(&["pack", game, "--target", "windows", "-o", EXECUTABLE]).success();
    // Wine takes these variables from its registry, whatever it is started with.
    let folder = format!("Z:{}", sandbox.path("").display());
    sandbox.write("play.bat", format!("@set APPDATA={folder}\r\n@set LOCALAPPDATA={folder}\r\n@%*\r\n"));
    let mut wine = Command::new("wine");
    wine.current_dir(sandbox.path("")).args(["cmd", "/c", "play.bat", EXECUTABLE]);
    wine
}

#[test]
#[ignore = "./dev wine runs it"]
fn native_modules_for_love_load() {
    let sandbox = with_libraries(BUILD);
    for &way in WAYS.iter().chain([&PATH_WITHOUT_EXTENSION]) {
        write_game(&sandbox, way, "dll");
        assert_eq!(Outcome::of(&mut packed(&sandbox, "game")).success().replace('\r', ""), PRINTED, "{way:?}");
    }
}

/// Does nothing until the window is there.
fn press(title: &str, keys: &str) {
    let script = r#"xdotool search --onlyvisible --name "^$0" windowactivate --sync && xdotool key --delay 400 $1"#;
    Outcome::of(Command::new("sh").args(["-c", script, title, keys]));
}

#[test]
#[ignore = "./dev wine runs it"]
fn a_whole_game_goes_on_from_its_save() {
    let sandbox = Sandbox::new(&[]);
    let save = r#"{"version": 1, "data": {"level": "pond", "apples": 3}}"#;
    sandbox.write("orchard/saves/slot-game.json", save);
    let mut game = Process::start(&mut packed(&sandbox, repository().join("examples/orchard").to_str().unwrap()));
    // The level writes the save anew once it has begun.
    wait_until("the level", || {
        press("Orchard", "Return");
        sandbox.read("orchard/saves/slot-game.json") != save
    });
    // From its menu to the options, and the next language.
    wait_until("the settings", || {
        press("Orchard", "Escape Down Return Right");
        sandbox.path("orchard/saves/slot-settings.json").exists()
    });
    assert!(!game.has_ended() && sandbox.read("orchard/saves/slot-game.json").contains(r#""level": "pond""#));
    press("Orchard", "alt+F4");
    game.finish().success();
}

#[test]
#[ignore = "./dev wine runs it"]
fn an_example_plays_in_a_window_with_keys_and_saves() {
    let sandbox = Sandbox::new(&[]);
    let mut game = Process::start(&mut packed(&sandbox, repository().join("examples/platformer").to_str().unwrap()));
    let press = |keys| press("Fox Trot", keys);
    // From the title to the level, to its editor, which saves. A busy machine may need another round.
    wait_until("the save", || {
        press("Return Tab F5");
        sandbox.path("fox-trot/my-level.csv").exists()
    });
    wait_until("the game to end", || {
        press("Escape");
        game.has_ended()
    });
    game.finish().success();
    assert!(sandbox.read("fox-trot/my-level.csv").lines().count() > 10);
}
