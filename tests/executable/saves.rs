//! What happens to a game's saves when the process is told to end, and where they cannot go.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::common::Sandbox;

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

/// Starts the game through a shell that runs `before` first, and waits for its first line.
fn start(sandbox: &Sandbox, before: &str) -> Child {
    let (runtime, mut shell) = (sandbox.command(), Command::new("sh"));
    shell.args(["-c", &format!("{before} exec \"$0\" --headless game")]).arg(runtime.get_program());
    shell.current_dir(sandbox.path("")).envs(runtime.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

fn saved(sandbox: &Sandbox, name: &str) -> String {
    std::fs::read_to_string(sandbox.path("love/saves").join(name)).unwrap()
}

#[test]
fn a_signal_runs_love_quit_and_flushes_open_files() {
    for name in ["INT", "TERM"] {
        let sandbox = game(HOLDS_A_BUFFER);
        let mut child = start(&sandbox, "");
        signal(&child, name);
        assert_eq!((child.wait().unwrap().code(), &*saved(&sandbox, "log")), (Some(0), "played, quit"), "{name}");
    }
}

#[test]
fn a_game_under_nohup_keeps_ignoring_the_end_of_its_terminal() {
    let sandbox = game(HOLDS_A_BUFFER);
    let mut child = start(&sandbox, "trap '' HUP;");
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let _ = (child.kill(), child.wait());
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
fn os_exit_flushes_open_files() {
    let sandbox = game(&format!("{HOLDS_A_BUFFER} os.exit(3)"));
    assert_eq!((sandbox.run(&["--headless", "game"]).code, &*saved(&sandbox, "log")), (Some(3), "played"));
}

fn files_in(folder: &Path) -> Vec<String> {
    let output = Command::new("find").current_dir(folder).args([".", "-type", "f"]).output().unwrap();
    String::from_utf8_lossy(&output.stdout).lines().map(Into::into).collect()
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
    crate::common::Outcome::of(&mut command).success();
    let outside = files_in(&sandbox.path("")).into_iter().filter(|file| !file.starts_with("./1/2/3/4/5/6/7/8/love/"));
    assert_eq!(outside.count(), victims.len() + ["conf.lua", "main.lua"].len());
    assert!(victims.iter().all(|victim| std::fs::read(sandbox.path(victim)).unwrap() == b"old"));
}
