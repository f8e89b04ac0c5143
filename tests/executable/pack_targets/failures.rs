//! Each failure has a clear message, and leaves older output whole and no draft behind.

use super::*;

const OUTPUTS: [(&str, &str); 4] =
    [("all", "out"), ("windows", "out/game.exe"), ("macos", "out/game.app"), ("linux", "out/game")];

/// A studio that has packed its game in every way, and what that has made. The game has changed since.
fn with_older_output() -> (Studio, Files) {
    let studio = Studio::new("");
    for (target, output) in OUTPUTS {
        studio.pack(target, output).success();
    }
    studio.write("game/update.txt", "");
    let older = studio.tree("out");
    (studio, older)
}

#[test]
fn a_missing_player_is_named_with_the_ways_to_get_it() {
    let (studio, older) = with_older_output();
    let (system, name) = if cfg!(windows) { ("macos", "macos") } else { ("windows", "windows.exe") };
    fs::remove_file(studio.player(name)).unwrap();
    for (target, output) in [("all", "out"), ("all", "new"), (system, "out/a.zip")] {
        let outcome = studio.pack(target, output);
        outcome.fails_with("There is no player for ");
        outcome.fails_with(&format!("The download of runtime {VERSION} has all four"));
        outcome.fails_with(&format!("`./dev players {system}`"));
        outcome.fails_with(&format!("Copy '{name}' from either into '"));
    }
    assert!(studio.tree("out") == older && !studio.path("new").exists());
}

#[test]
fn a_wrong_player_is_refused() {
    let (studio, older) = with_older_output();
    for (name, bytes, message) in [
        ("linux", of_version(LINUX, "0.0.1"), &*format!("it is runtime 0.0.1, and this is {VERSION}.\nThe download")),
        ("linux", LINUX.into(), &format!("it is not runtime {VERSION}")),
        ("linux", of_version(WINDOWS, VERSION), "it is for Windows, not Linux"),
        ("linux", older["game"].clone(), "it already holds a game"),
        ("linux", b"<html>Not found</html>".into(), "it is not an executable"),
        ("macos", of_version(&MACOS[..20_000], VERSION), "it is cut off"),
        ("macos", of_version(&macos::parts(MACOS)[1][..9000], VERSION), "it is cut off"),
        ("windows.exe", of_version(&WINDOWS[..3000], VERSION), "it is cut off"),
    ] {
        let whole = fs::read(studio.player(name)).unwrap();
        fs::write(studio.player(name), bytes).unwrap();
        studio.pack("all", "out").fails_with(message);
        fs::write(studio.player(name), whole).unwrap();
    }
    assert!(studio.tree("out") == older);
}

#[test]
fn a_name_that_does_not_fit_the_target_is_refused() {
    let studio = Studio::new("");
    studio.write("file", "mine");
    for (target, output, message) in [
        ("all", "game.zip", "-o must name a folder"),
        ("all", "file/", "it is a file, not a folder"),
        ("windows", "game.love", "--target makes an executable"),
        ("windows", "game.app", "End its name in .exe"),
        ("linux", "game.exe", "For Windows, use --target windows"),
        ("macos", "moon", "must end in .app or .zip"),
        ("macos", "absent/game.app", "its folder does not exist"),
    ] {
        studio.pack(target, output).fails_with(message);
    }
    assert_eq!(names(&studio.tree(".")), "file, game/conf.lua, game/icon.png, game/main.lua");
}

#[test]
fn a_bad_icon_is_named() {
    let (studio, older) = with_older_output();
    studio.write("game/cut.png", &studio.bytes("game/icon.png")[..40]);
    studio.write("game/.hidden.png", studio.bytes("game/icon.png"));
    for ((target, output), icon) in OUTPUTS.into_iter().zip(["cut.png", "absent.png", ".hidden.png", "main.lua"]) {
        studio.configure(&format!("t.window.icon = '{icon}'"));
        let outcome = studio.pack(target, output);
        outcome.fails_with("t.window.icon must name a picture among the packed files");
        assert!(
            outcome.stderr.lines().any(|line| line.contains("t.window.icon") && line.contains(icon)),
            "{outcome:?}"
        );
    }
    assert!(studio.tree("out") == older);
}

#[test]
fn a_conf_that_fails_or_never_ends_is_reported() {
    let studio = Studio::new("");
    for (conf, message) in [
        ("error('oops')", "conf.lua:2: oops"),
        ("t.window.title = {}", "t.window.title must be a string, not a table value"),
        ("t.releases = '1.0'", "t.releases must be a table, not a string value"),
        ("os.exit(0)", "conf.lua ended the game before it began"),
        ("while true do require('love.timer').sleep(1) end", "conf.lua did not end within 15 s"),
    ] {
        studio.configure(conf);
        studio.pack("all", "new/dist").fails_with(message);
        assert!(!studio.path("new").exists());
    }
}

#[test]
fn conf_reaches_no_saves_and_main_is_not_run() {
    let studio =
        Studio::new("print('chatter') love.filesystem.setIdentity('moon') assert(love.filesystem.write('a', ''))");
    studio.write("game/main.lua", "error('main has run')");
    assert!(!studio.pack("windows", "game.exe").success().contains("chatter"));
    assert_eq!(names(&studio.tree(".")), "game.exe, game/conf.lua, game/icon.png, game/main.lua");
}

/// A limit on the size of files acts as one.
#[test]
#[cfg(unix)]
fn a_full_disk_replaces_none_of_the_files() {
    let (studio, older) = with_older_output();
    let pack_within = |kibibytes: u32, target, output| {
        let (script, mut shell) = (format!("ulimit -f {kibibytes}; exec \"$@\""), studio.program("bash"));
        let command = studio.packing(target, output);
        Outcome::of(shell.args(["-c", &script, "-"]).arg(command.get_program()).args(command.get_args()))
    };
    // The other two zips are complete when this one fails.
    let noise = Vec::from_iter(std::iter::repeat_with(|| fastrand::u8(..)).take(2 << 20));
    studio.write("game/large.so", [LINUX, &noise].concat());
    fs::write(studio.player("linux"), [of_version(LINUX, VERSION), noise].concat()).unwrap();
    pack_within(3000, "all", "out").fails_with("Cannot write 'out/game-linux.zip': File too large");
    for (target, output) in OUTPUTS {
        pack_within(100, target, output).fails_with(&format!("Cannot write '{output}': File too large"));
    }
    fs::remove_file(studio.path("game/large.so")).unwrap();
    for (target, output) in &OUTPUTS[1..] {
        pack_within(8, target, output).fails_with(&format!("Cannot write '{output}': File too large"));
    }
    assert!(studio.tree("out") == older);
}

#[test]
#[cfg(unix)]
fn ctrl_c_stops_the_compressing_and_the_conf() {
    use crate::common::{Process, wait_until};

    let (studio, older) = with_older_output();
    let started = studio.path("started");
    // Even if the signal is slow to come, this keeps the command from finishing.
    studio.configure(&format!("io.open([[{}]], 'w') require('love.timer').sleep(100)", started.display()));
    for (target, output) in OUTPUTS {
        let process = Process::start(&mut studio.packing(target, output));
        wait_until("conf.lua", || fs::remove_file(&started).is_ok());
        process.signal("INT");
        process.finish().fails_with("interrupted");
    }
    fs::File::create(studio.path("game/large")).unwrap().set_len(200 << 20).unwrap();
    let process = Process::merged(&mut studio.packing("all", "out"));
    process.find_line("progress", |line| line.starts_with("Packing"));
    process.signal("INT");
    let outcome = process.finish();
    assert!(outcome.code == Some(1) && outcome.stdout.ends_with("interrupted\n"), "{outcome:?}");
    assert!(studio.tree("out") == older);
}
