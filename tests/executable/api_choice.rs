//! Which API a game gets for what it does as it runs.

use crate::common::{Outcome, Sandbox};

const END: &str = "\nprint(love._version) love.event.quit()";
const OLD_COLOR: &str = "love.graphics.setColor(40, 45, 52)";
const SAVES: &str = "love/game";

fn game(main: &str) -> Sandbox {
    Sandbox::new(&[("main.lua", main)])
}

fn play(sandbox: &Sandbox) -> Outcome {
    sandbox.run(&["--headless", "--frames", "5", "game"])
}

/// The player clicks in the second frame. A restart begins the test anew.
fn play_with_click(sandbox: &Sandbox) -> Outcome {
    let test = "local test = require('runtime.test') test.step() test.click(5, 5) test.step(5) print('ends on', love._version)";
    sandbox.write("game/tests/click.lua", test);
    sandbox.run(&["test", "game"])
}

#[test]
fn a_game_that_is_right_on_11_stays_there_without_a_word() {
    for main in [
        "local function unused() love.graphics.newScreenshot() love.graphics.setColor(40, 45, 52) end",
        "love.graphics.setColor(255, 0, 0) if love.system.getOS() == 'Android' then love.window.getPixelScale() end",
        "SKY, SEA = { 0.2, 0.6, 1 }, { 0, 0.1, 0.5 } love.graphics.setColor(255, 128, 0) love.graphics.setColor(SKY)",
        "love.graphics.setColor(2, 2, 2) pcall(love.audio.newSource, 'none.ogg')",
    ] {
        let outcome = play(&game(&format!("{main} function love.quit() print(love._version) end")));
        assert_eq!((&*outcome.stdout, &*outcome.stderr), ("11.5\n", ""), "{main}");
    }
}

#[test]
fn an_old_game_gets_its_own() {
    for (main, version, reason) in [
        (OLD_COLOR, "0.10.2", "up to 255"),
        ("pcall(love.graphics.clear, math.floor(40.5), 0, 0)", "0.10.2", "up to 255"),
        ("coroutine.wrap(function() love.audio.rewind() end)()", "0.10.2", "love.audio.rewind"),
        ("xpcall(function() pcall(love.graphics.clear, 40, 0, 0) end, function() os.exit(9) end)", "0.10.2", "255"),
        ("love.window.getWidth()", "0.9.2", "love.window.getWidth"),
    ] {
        let outcome = play(&game(&format!("{main}{END}")));
        assert!(outcome.stderr.lines().count() == 1 && outcome.stderr.contains(reason), "{outcome:#?}");
        assert_eq!(outcome.success().trim(), version, "{main}");
    }
}

#[test]
fn a_game_moves_on_from_0_10_to_0_9() {
    let main = format!("{OLD_COLOR} local g = select(1, love.graphics) g.point(1, 1){END}");
    assert_eq!(play(&game(&main)).success(), "0.9.2\n");
}

#[test]
fn a_game_for_11_with_a_stale_version_gets_11() {
    for main in ["love.graphics.setColor(0.2, 0.6, 1)", "love.filesystem.getInfo('a')"] {
        let sandbox = game(&format!("{main}{END}"));
        sandbox.write("game/conf.lua", "function love.conf(t) t.version = '0.10.2' end");
        assert_eq!(play(&sandbox).success(), "11.5\n", "{main}");
    }
}

#[test]
fn a_mistake_in_a_game_for_11_stays_an_error() {
    play(&game("love.graphics.setColor(0.2, 0.6, 1) love.audio.rewind()")).fails_with("--love-version 0.10");
}

#[test]
fn what_the_false_start_wrote_is_taken_back() {
    let sandbox = game(&format!(
        "local files = love.filesystem
        files.write('starts', files.read('starts') + 1)
        files.append('log', 'a')
        local unclosed = files.newFile('unclosed', 'a') unclosed:write('b')
        print(files.remove('once'), files.read('slots/one/name'))
        files.createDirectory('slots/one') files.write('slots/one/name', 'x')
        local outside = io.open('outside', 'a') outside:write('c')
        local worker = love.thread.newThread('love.filesystem.append(\"log\", \"t\")\\n') worker:start() worker:wait()
        {OLD_COLOR} love.event.quit()"
    ));
    sandbox.write(&format!("{SAVES}/starts"), "7");
    sandbox.write(&format!("{SAVES}/once"), "");
    let printed = play(&sandbox).success();
    assert!(printed.lines().count() == 2 && printed.lines().all(|line| line.starts_with("true\tnil")), "{printed}");
    let saved = ["starts", "log", "unclosed"].map(|name| sandbox.read(&format!("{SAVES}/{name}")));
    assert_eq!(saved, ["8", "at", "b"]);
    assert_eq!(sandbox.read("outside"), "c");
}

#[cfg(unix)]
#[test]
fn a_program_is_never_run_twice() {
    let run = "os.execute('echo ran >> log')";
    // The code shows enough before the program starts.
    let plain = game(&format!("{run} {OLD_COLOR}{END}"));
    assert_eq!((play(&plain).success(), plain.read("log")), ("0.10.2\n".into(), "ran\n".into()));

    let hidden = game(&format!("{run} love.graphics.setColor(math.floor(40.5), 0, 0){END}"));
    let outcome = play(&hidden);
    assert!(outcome.stderr.contains("Start it again"), "{outcome:#?}");
    assert_eq!((outcome.success(), hidden.read("log")), ("11.5\n".into(), "ran\n".into()));
    assert_eq!(play(&hidden).success(), "0.10.2\n");

    hidden.write("game/main.lua", END);
    assert_eq!(play(&hidden).success(), "11.5\n");
}

#[test]
fn what_the_player_has_saved_is_never_taken_back() {
    let on_click = |code: &str| game(&format!("function love.mousepressed() {code} end"));
    let unsaved = play_with_click(&on_click(OLD_COLOR));
    assert!(unsaved.stdout.contains("ends on\t0.10.2"), "{unsaved:#?}");
    let saved = play_with_click(&on_click(&format!("love.filesystem.write('level', '2') {OLD_COLOR}")));
    assert!(saved.stdout.contains("ends on\t11.5"), "{saved:#?}");
}

#[test]
fn a_click_that_only_0_9_could_name_gets_it() {
    let outcome = play_with_click(&game("function love.mousepressed(x, y, button) if button == 'l' then end end"));
    assert!(outcome.stdout.contains("ends on\t0.9.2"), "{outcome:#?}");
}

#[test]
fn a_doubt_is_shown_over_the_game() {
    let sandbox = game(&format!("function love.draw() {OLD_COLOR} love.graphics.setColor(0.2, 0.6, 1) end"));
    let corner = |options: &[&str]| {
        let outcome =
            sandbox.run(&[options, &["--headless", "--frames", "3", "--screenshot", "a.png", "game"]].concat());
        (outcome.stderr, image::open(sandbox.path("a.png")).unwrap().into_rgb8().get_pixel(1, 1).0)
    };
    let (warning, pixel) = corner(&[]);
    assert!(warning.lines().count() == 1 && warning.contains("--love-version 0.10") && pixel != [0; 3], "{warning}");
    assert_eq!(corner(&["--love-version", "11"]), (String::new(), [0; 3]));
}

#[test]
fn a_recording_repeats_the_restart() {
    let sandbox = game(&format!("function love.draw() {OLD_COLOR} print(love.math.random(1000)) end"));
    let recorded = sandbox.run(&["--headless", "--frames", "5", "--record", "a.rec", "game"]).success();
    assert_eq!(sandbox.run(&["--headless", "--replay", "a.rec", "game"]).success(), recorded);
}

#[test]
fn a_released_recording_of_an_old_game_plays_on_the_api_that_it_had() {
    let folder = crate::common::repository().join("tests/recordings/old-game");
    let (game, recording) = (folder.join("game"), folder.join("play.rec"));
    let arguments = ["--headless", "--replay", recording.to_str().unwrap(), game.to_str().unwrap()];
    assert_eq!(Sandbox::new(&[]).run(&arguments).success(), "255\n");
}
