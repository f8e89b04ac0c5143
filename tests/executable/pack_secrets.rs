//! What `runtime pack` leaves out, and how it is brought back.
#![cfg(unix)]

use std::fs::File;
use std::os::unix::fs::symlink;

use crate::common::{Outcome, Sandbox};

fn game(files: &str) -> Sandbox {
    let sandbox = Sandbox::new(&[("conf.lua", "function love.conf(t) t.modules = {} end"), ("main.lua", "")]);
    files.split_whitespace().for_each(|name| sandbox.write(&format!("game/{name}"), "secret"));
    sandbox
}

/// The files that are packed, other than the two that every game here has, and what the command says.
fn pack(sandbox: &Sandbox, game: &str) -> (String, String) {
    let outcome = sandbox.run(&["pack", game, "-o", "out.love"]);
    let report = outcome.stderr.clone();
    outcome.success();
    let mut archive = zip::ZipArchive::new(File::open(sandbox.path("out.love")).unwrap()).unwrap();
    let names = (0..archive.len()).map(|index| String::from_utf8(archive.by_index(index).unwrap().name_raw().into()));
    let is_other = |name: &String| !name.ends_with('/') && name != "conf.lua" && name != "main.lua";
    (Vec::from_iter(names.map(Result::unwrap).filter(is_other)).join(" "), report)
}

#[test]
fn each_kind_is_left_out_named_and_can_be_brought_back() {
    let sandbox = game("kept lib/tests/kept .env lib/.ssh/key tests/a.lua tests/data/map login.txt build/a build/b");
    sandbox.write("game/.gitignore", "\u{feff}login.txt\r\nbuild/\r\n");
    sandbox.write("private/notes", "secret");
    for (link, target) in [("notes", "../private"), ("settings", ".env"), ("alias", "kept")] {
        symlink(target, sandbox.path("game").join(link)).unwrap();
    }
    sandbox.run(&["--headless", "--frames", "1", "--record", "game/bug", "--profile", "game/slow", "game"]).success();
    let (packed, report) = pack(&sandbox, "game");
    assert_eq!(packed, "alias kept lib/tests/kept");
    for line in [
        "(hidden files): .env, .gitignore, lib/.ssh/\n",
        "(ignored by git): build/, login.txt\n",
        "(links that leave the game): notes/\n",
        "(links to what is left out): settings\n",
        "(recordings): bug\n",
        "(tests): tests/\n",
    ] {
        assert!(report.contains(line), "{report}");
    }

    sandbox.write("game/.packignore", "!.env\n!/tests/data/\n!build/a\n!login.txt\n!notes\n!bug\n");
    let all = ".env alias bug build/a kept lib/tests/kept login.txt notes/notes settings tests/data/map";
    assert_eq!(pack(&sandbox, "game").0, all);
    std::fs::rename(sandbox.path("out.love"), sandbox.path("chosen.love")).unwrap();
    assert_eq!(pack(&sandbox, "chosen.love").0, all);
}

#[test]
fn every_file_of_gits_rules_counts() {
    let sandbox = game("a.key keep.key lib/b.tmp b.tmp local global anchored lib/anchored");
    sandbox.write(".git/info/exclude", "local");
    sandbox.write(".config/git/ignore", "global");
    sandbox.write(".gitignore", "*.key\n/game/anchored");
    sandbox.write("game/.gitignore", "!keep.key");
    sandbox.write("game/lib/.gitignore", "*.tmp");
    assert_eq!(pack(&sandbox, "game").0, "b.tmp keep.key lib/anchored");

    sandbox.write(".gitignore", "*");
    assert_eq!(pack(&sandbox, "game").0, "a.key anchored b.tmp keep.key lib/anchored");
    sandbox.write("game/.gitignore", "*.lua");
    sandbox.run(&["pack", "game", "-o", "out.love"]).fails_with("add the line !main.lua to .packignore");
}

#[test]
fn an_archive_that_another_tool_made_is_sifted_too() {
    let sandbox = game("");
    let mut zip = zip::ZipWriter::new(File::create(sandbox.path("game.zip")).unwrap());
    let files =
        [("main.lua", ""), (".env", ""), (".gitignore", "key"), ("key", ""), ("bug", "runtime-recording 1"), ("a", "")];
    for (name, text) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    assert_eq!(pack(&sandbox, "game.zip").0, "a");
}

#[test]
fn git_does_not_ignore_what_it_tracks() {
    let sandbox = game("music.ogg other.ogg lib/used lib/unused .env");
    sandbox.write("game/.gitignore", "*.ogg\nlib/\n.env");
    let script = "cd game && git init -q && git add -f music.ogg lib/used .env";
    Outcome::of(sandbox.program("sh").args(["-c", script])).success();
    assert_eq!(pack(&sandbox, "game").0, "lib/used music.ogg");
}
