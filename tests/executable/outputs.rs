//! The files that commands write: what they may replace, and what their names promise.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;

use crate::common::{Outcome, Sandbox};

const COMMANDS: [(&str, &str); 6] = [
    ("--headless --frames 1 --screenshot OUT game", "png"),
    ("--headless --frames 1 --profile OUT game", "json"),
    ("--headless --frames 1 --record OUT game", "rec"),
    ("test game --junit OUT", "xml"),
    ("pack game -o OUT", "love"),
    ("--headless --frames 1 --clip OUT game", "gif"),
];

fn game() -> Sandbox {
    let conf = "function love.conf(t) t.window.width, t.window.height = 8, 8 end";
    Sandbox::new(&[("conf.lua", conf), ("main.lua", ""), ("tests/look.lua", "")])
}

fn run(sandbox: &Sandbox, command: &str, output: &str) -> Outcome {
    Outcome::of(sandbox.command().args(command.replace("OUT", output).split(' ')))
}

#[test]
fn no_command_replaces_a_file_of_the_game_by_any_path() {
    for (command, extension) in COMMANDS {
        let sandbox = game();
        let [own, shared, soft, hard] =
            ["game/own", "art/shared", "soft", "hard"].map(|name| format!("{name}.{extension}"));
        sandbox.write(&own, "mine");
        sandbox.write(&shared, "mine");
        symlink("../art", sandbox.path("game/art")).unwrap();
        symlink(&own, sandbox.path(&soft)).unwrap();
        fs::hard_link(sandbox.path(&own), sandbox.path(&hard)).unwrap();
        for output in [&own, &shared, &soft, &hard, &format!("art/../{own}")] {
            let cause = if extension == "rec" { "is not a recording" } else { "one of the game's own files" };
            run(&sandbox, command, output).fails_with(cause);
            assert_eq!(sandbox.read(output), "mine");
        }
    }
}

#[test]
fn a_command_replaces_its_own_earlier_output_also_in_the_game() {
    for (command, extension) in COMMANDS {
        let (sandbox, output) = (game(), format!("game/out.{extension}"));
        run(&sandbox, command, &output).success();
        run(&sandbox, command, &output).success();
        assert!(sandbox.read(&output).len() > 50);
    }
}

#[test]
fn no_command_replaces_its_input_or_another_kind_of_output() {
    let sandbox = game();
    run(&sandbox, COMMANDS[2].0, "play").success();
    run(&sandbox, COMMANDS[4].0, "packed.love").success();
    fs::rename(sandbox.path("packed.love"), sandbox.path("packed")).unwrap();
    let before = ["play", "packed"].map(|name| sandbox.read(name));
    run(&sandbox, "--headless --replay play --screenshot OUT game", "play")
        .fails_with("the recording that is replayed");
    run(&sandbox, "--headless --frames 1 --profile OUT packed", "packed").fails_with("it is the game itself");
    run(&sandbox, COMMANDS[0].0, "play").fails_with("it holds a recording");
    run(&sandbox, "--headless --profile OUT --record OUT game", "both").fails_with("another option writes to it too");
    assert_eq!(["play", "packed"].map(|name| sandbox.read(name)), before);
}

#[test]
fn an_extension_gets_its_format_or_a_refusal() {
    let sandbox = game();
    for (command, _) in COMMANDS {
        for output in ["out.JPG", "out.lua", "out.exe", "out.tar.gz", "out.html"] {
            run(&sandbox, command, output).fails_with(", not a .");
            assert!(!sandbox.path(output).exists());
        }
    }
    run(&sandbox, COMMANDS[4].0, "out.ZIP").success();
    assert!(sandbox.read("out.ZIP").starts_with("PK"));
    run(&sandbox, COMMANDS[0].0, "shot.1").success();
    image::load_from_memory(&fs::read(sandbox.path("shot.1")).unwrap()).unwrap();
    assert!(run(&sandbox, COMMANDS[3].0, "/dev/stdout").success().contains("<testsuites>"));
}

#[test]
fn earlier_recordings_are_kept() {
    let sandbox = game();
    for frames in 1..=3 {
        run(&sandbox, &format!("--headless --frames {frames} --record OUT game"), "bug.rec").success();
    }
    let frames = ["bug.1.rec", "bug.2.rec", "bug.rec"].map(|name| sandbox.read(name).matches("\nframe ").count());
    assert_eq!(frames, [1, 2, 3]);
}

#[test]
fn a_tests_picture_does_not_replace_the_games_art() {
    let sandbox = game();
    sandbox.write("game/tests/look.lua", "require('runtime.test').picture('hero')");
    sandbox.write("game/art/hero.png", "mine");
    fs::create_dir(sandbox.path("game/tests/pictures")).unwrap();
    symlink("../../art", sandbox.path("game/tests/pictures/look")).unwrap();
    assert!(run(&sandbox, "test game --update", "").stdout.contains("one of the game's own files"));
    assert_eq!(sandbox.read("game/art/hero.png"), "mine");
}
