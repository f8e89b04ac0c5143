//! What happens to a game's saves when the process is told to end, and where they cannot go.
#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::common::{Outcome, Sandbox};

const CONF: &str = "function love.conf(t) t.identity = 'saves' t.modules = { event = true, timer = true } end";

const HOLDS_A_BUFFER: &str = "
    local log = love.filesystem.newFile('log', 'w')
    log:setBuffer('full', 999)
    log:write('played')
    function love.quit() log:write(', quit') end
    print('ready') io.flush()";

fn game(main: &str) -> Sandbox {
    Sandbox::new(&[("conf.lua", CONF), ("main.lua", main)])
}

fn saved(sandbox: &Sandbox, name: &str) -> String {
    sandbox.read(&format!("love/saves/{name}"))
}

#[test]
fn a_signal_runs_love_quit_and_flushes_open_files() {
    for name in ["INT", "TERM", "HUP"] {
        let sandbox = game(HOLDS_A_BUFFER);
        let mut child = sandbox.start("");
        child.signal(name);
        assert_eq!((child.exit_code(), &*saved(&sandbox, "log")), (Some(0), "played, quit"), "{name}");
    }
}

#[test]
fn a_game_under_nohup_keeps_ignoring_the_end_of_its_terminal() {
    let sandbox = game(HOLDS_A_BUFFER);
    let child = sandbox.start("trap '' HUP;");
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:\t")).unwrap();
    assert_eq!(u64::from_str_radix(ignored, 16).unwrap() & 1, 1);
}

#[test]
fn an_error_flushes_open_files() {
    let sandbox = game(&format!("{HOLDS_A_BUFFER} error('oops')"));
    sandbox.run(&["--headless", "game"]).fails_with("oops");
    assert_eq!(saved(&sandbox, "log"), "played");
}

#[test]
fn os_exit_flushes_open_files_also_from_a_thread() {
    for exit in ["os.exit(3)", "require('love.thread').newThread('os.exit(3)\\n'):start() love.timer.sleep(60)"] {
        let sandbox = game(&format!("{HOLDS_A_BUFFER} {exit}"));
        sandbox.write("love/saves/log", "old");
        assert_eq!((sandbox.run(&["--headless", "game"]).code, &*saved(&sandbox, "log")), (Some(3), "played"));
    }
}

/// A game whose save holds "old", and which has written "new" to a File that it has opened on that.
fn rewriting(then: &str) -> Sandbox {
    let sandbox = game(&format!("file = love.filesystem.newFile('slot', 'w') file:write('new') {then}"));
    sandbox.write("love/saves/slot", "old");
    sandbox
}

#[test]
fn a_killed_game_keeps_its_old_save_until_it_has_flushed_or_closed_the_new_one() {
    let forgotten = "for _ = 1, 53 do love.event.pump() love.timer.sleep(0.1) end";
    let cases = [("", "old"), ("love.event.pump()", "old"), ("file:flush()", "new"), ("file:close()", "new")];
    for (then, expected) in cases.into_iter().chain([("file = nil collectgarbage()", "new"), (forgotten, "new")]) {
        let sandbox = rewriting(&format!("{then} print() io.flush() love.timer.sleep(60)"));
        drop(sandbox.start(""));
        assert_eq!(saved(&sandbox, "slot"), expected, "{then}");
    }
}

#[test]
fn an_error_in_the_middle_of_a_save_keeps_the_old_one() {
    let sandbox = rewriting("error('oops')");
    let outcome = sandbox.run(&["--headless", "game"]);
    outcome.fails_with("keeps its old content");
    let rest = outcome.stderr.rsplit('\'').nth(1).unwrap();
    assert_eq!((&*saved(&sandbox, "slot"), &*sandbox.read(rest)), ("old", "new"));

    let in_thread = "file:close() love.filesystem.write('slot', 'old') require('love.thread').newThread([[
        love.filesystem.newFile('slot', 'w'):write('new') error('oops')]]):start()";
    let caught = "file:close() pcall(function() love.filesystem.newFile('slot', 'w'):write(nil .. '') end)
        collectgarbage() error('oops')";
    let later = "function love.update() error('oops') end";
    for (then, expected) in [(in_thread, "old"), (caught, "new"), (later, "old")] {
        let sandbox = rewriting(then);
        sandbox.run(&["--headless", "game"]).fails_with("oops");
        assert_eq!(saved(&sandbox, "slot"), expected, "{then}");
    }
}

#[test]
fn a_full_disk_is_a_failure_that_keeps_the_old_save() {
    let sandbox = rewriting(
        "local large = ('x'):rep(300000)
        assert(not (file:write(large) or file:flush() or file:close()))
        assert(not (love.filesystem.write('slot', large) or love.filesystem.append('slot', large)))
        love.event.quit()",
    );
    sandbox.start("ulimit -f 100;").finish().success();
    assert_eq!((files_in(&sandbox.path("love/saves")), &*saved(&sandbox, "slot")), (vec!["./slot".into()], "old"));
}

#[test]
fn a_save_is_on_the_disk_before_it_takes_the_old_ones_name() {
    let sandbox = rewriting("file:close() love.filesystem.write('slot', 'newer') love.event.quit()");
    let mut traced = sandbox.program("strace");
    traced.args(["-o", "calls", "-e", "fdatasync,/^rename", env!("CARGO_BIN_EXE_runtime"), "--headless", "game"]);
    Outcome::of(&mut traced).success();
    let calls = sandbox.read("calls");
    let names: Vec<_> = calls.lines().filter(|line| line.contains('(')).map(|line| &line[..6]).collect();
    assert_eq!(names, ["fdatas", "rename"].repeat(2), "{calls}");
}

#[test]
fn saves_and_recordings_are_for_their_owner_only() {
    let sandbox = game(
        "local fs = love.filesystem
        fs.createDirectory('a/b') fs.write('a/b/c', '') fs.append('d', '')
        fs.newFile('e', 'w'):close() fs.newFile('f', 'a'):close()
        love.event.quit()",
    );
    let script = "umask 0; exec \"$0\" --headless --record play.rec game";
    Outcome::of(sandbox.program("sh").args(["-c", script, env!("CARGO_BIN_EXE_runtime")])).success();
    for name in ["", "a", "a/b", "a/b/c", "d", "e", "f", "../../play.rec"] {
        let mode = sandbox.path("love/saves").join(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{name}");
    }
}

fn files_in(folder: &Path) -> Vec<String> {
    let output = Outcome::of(Command::new("find").current_dir(folder).args([".", "-type", "f"])).success();
    output.lines().map(Into::into).collect()
}

/// The saves lie deeper in the sandbox than any of these paths could climb.
#[test]
fn no_path_or_identity_leads_out_of_the_folder_of_saves() {
    let sandbox = game(
        r#"local fs, random, written = love.filesystem, require("love.math").newRandomGenerator(1), 0
        local pieces = { "..", "../", "../", "/", ".", "\\", "..\\", " ", "a", "\0", "한", "victim", arg[2] }
        local function path()
          local text = ""
          for _ = 1, random:random(4) do text = text .. pieces[random:random(#pieces)] end
          return text
        end
        for _ = 1, 2000 do
          pcall(fs.setIdentity, random:random(4) == 1 and path() or "saves")
          fs.createDirectory(path())
          fs.remove(path())
          for _, name in ipairs({ path(), path() }) do
            local file = fs.newFile(name, "w")
            if file then file:close() end
            written = written + (fs.write(name, "new") and fs.append(name, "new") and 1 or 0)
          end
        end
        assert(written > 100)
        love.event.quit()"#,
    );
    let victims = ["victim", "1/2/3/4/5/6/7/8/victim", "1/2/3/4/5/6/7/victim"];
    victims.iter().for_each(|victim| sandbox.write(victim, "old"));
    let mut command = sandbox.command();
    command.env("XDG_DATA_HOME", sandbox.path("1/2/3/4/5/6/7/8")).args(["--headless", "game"]).arg(sandbox.path(""));
    Outcome::of(&mut command).success();
    let outside = files_in(&sandbox.path("")).into_iter().filter(|file| !file.starts_with("./1/2/3/4/5/6/7/8/love/"));
    assert_eq!(outside.count(), victims.len() + ["conf.lua", "main.lua"].len());
    assert!(victims.iter().all(|victim| std::fs::read(sandbox.path(victim)).unwrap() == b"old"));
}
