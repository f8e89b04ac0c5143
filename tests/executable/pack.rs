//! `runtime pack`, packed games, and `runtime licenses`.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::common::{Outcome, Sandbox, repository};

const CONF: &str = "function love.conf(t) t.modules = { event = true, thread = true, timer = true } end";

/// A game that quits once `main` has run.
fn game(main: &str, files: &[(&str, &str)]) -> Sandbox {
    let main = format!("local fs = love.filesystem {main} love.event.quit()");
    Sandbox::new(&[&[("conf.lua", CONF), ("main.lua", &main)], files].concat())
}

fn pack(sandbox: &Sandbox, output: &str) -> Outcome {
    sandbox.run(&["pack", "game", "-o", output])
}

fn read(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(name)).unwrap()
}

fn archive(sandbox: &Sandbox, name: &str) -> zip::ZipArchive<Cursor<Vec<u8>>> {
    zip::ZipArchive::new(Cursor::new(read(sandbox, name))).unwrap()
}

/// Packs a `.love`, and returns the names in it other than the two that every game here has.
fn packed_names(sandbox: &Sandbox) -> Vec<String> {
    pack(sandbox, "out.love").success();
    let mut archive = archive(sandbox, "out.love");
    let names = (0..archive.len()).map(|index| String::from_utf8(archive.by_index(index).unwrap().name_raw().into()));
    names.map(Result::unwrap).filter(|name| name != "conf.lua" && name != "main.lua").collect()
}

fn drafts(sandbox: &Sandbox) -> usize {
    let names = fs::read_dir(sandbox.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().starts_with(".runtime-draft")).count()
}

#[test]
fn a_packed_game_is_fused_and_gets_every_argument() {
    let main = "function love.load(arguments)
          print(fs.isFused(), fs.getSource() == fs.getExecutablePath(), (fs.read('art/한글 이름.txt')))
          print(table.concat(arg, ' ') .. '|' .. table.concat(arguments, ' '))
          print(fs.mount(fs.getSourceBaseDirectory(), 'beside'), (fs.read('beside/mod.txt')))
          fs.write('save', 'kept')
        end";
    let sandbox = game(main, &[("art/한글 이름.txt", "inside")]);
    pack(&sandbox, "my 게임").success();
    fs::remove_dir_all(sandbox.path("game")).unwrap();
    fs::create_dir(sandbox.path("bin")).unwrap();
    fs::rename(sandbox.path("my 게임"), sandbox.path("bin/my 게임")).unwrap();
    sandbox.write("bin/mod.txt", "outside");

    let outcome = Outcome::of(sandbox.program(sandbox.path("bin/my 게임")).args(["pack", "--fused", "--help"]));
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.success(), "true\ttrue\tinside\npack --fused --help|pack --help\ntrue\toutside\n");
    assert_eq!(read(&sandbox, "my 게임/save"), b"kept");

    let arguments = ["pack", "game", "-o", "again", "--with", "bin/my 게임"];
    sandbox.write("game/main.lua", "");
    sandbox.run(&arguments).fails_with("it already holds a game");
}

#[test]
fn games_of_earlier_releases_play_and_those_of_later_ones_say_so() {
    let sandbox = game("", &[]);
    let mut stored = fs::read(repository().join("tests/stored/packed-1.love")).unwrap();
    sandbox.write("old.love", &stored);
    assert_eq!(sandbox.run(&["old.love"]).success(), "false\t한글\n");

    // This is how LÖVE's users make an executable.
    let script = "cat \"$0\" old.love > joined && chmod +x joined && ./joined --version";
    let joined = Outcome::of(sandbox.program("sh").args(["-c", script, env!("CARGO_BIN_EXE_runtime")]));
    assert_eq!(joined.success(), "true\t한글\n");

    *stored.last_mut().unwrap() = b'9';
    sandbox.write("new.love", &stored);
    sandbox.run(&["new.love"]).fails_with("it needs a newer runtime");
}

#[test]
fn a_renamed_game_keeps_its_saves() {
    let sandbox = game("fs.append('runs', '.') print(fs.getIdentity(), (fs.read('runs')))", &[]);
    let rename = |from, to| fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
    let play = |name| Outcome::of(&mut sandbox.program(sandbox.path(name))).success();
    fs::create_dir(sandbox.path("bin")).unwrap();
    // Earlier releases saved under the executable's name too.
    sandbox.write("mine/runs", "old");
    pack(&sandbox, "bin/mine").success();
    assert_eq!(play("bin/mine"), "mine\told.\n");
    rename("bin/mine", "bin/Play me");
    assert_eq!(play("bin/Play me"), "mine\told..\n");

    sandbox.write("game/update.txt", "");
    pack(&sandbox, "bin/mine (1)").success();
    assert_eq!(play("bin/mine (1)"), "mine\told...\n");
    sandbox.write("game/update.txt", "another game, from a folder of the same name");
    pack(&sandbox, "bin/other").success();
    assert_eq!(play("bin/other"), "other\t.\n");

    pack(&sandbox, "first.love").success();
    sandbox.run(&["first.love"]).success();
    rename("first.love", "second.love");
    assert_eq!(sandbox.run(&["second.love"]).success(), "first\t..\n");
}

#[test]
fn version_control_and_ignored_files_are_left_out() {
    let names = ".git/HEAD lib/.git lib/.svn/x .gitignore .DS_Store .types/a.lua .vscode/a .hidden lib/a.lua \
        art/a.psd art/keep.psd notes/a lib/notes/a";
    let sandbox = game("", &names.split(' ').map(|name| (name, "")).collect::<Vec<_>>());
    sandbox.write("game/.packignore", "\u{feff}*.psd\r\n# A comment\r\n!keep.psd\r\n/notes/\r\n!.vscode\r\n");
    fs::create_dir(sandbox.path("game/empty")).unwrap();
    let kept = ".vscode/ .vscode/a art/ art/keep.psd empty/ lib/ lib/a.lua lib/notes/ lib/notes/a";
    assert_eq!(packed_names(&sandbox).join(" "), kept);

    sandbox.write("game/.packignore", "\n{a,b");
    pack(&sandbox, "out.love").fails_with(".packignore:2");
    sandbox.write("game/.packignore", "*.lua");
    pack(&sandbox, "out.love").fails_with(".packignore leaves out main.lua");
}

#[test]
fn the_same_files_give_the_same_bytes() {
    let files = [("b/c.txt", "c"), ("a.png", "a"), ("z.txt", "z")];
    let (first, second) = (game("", &files), game("", &[files[2], files[1], files[0]]));
    let changed = File::open(second.path("game/z.txt")).unwrap();
    changed.set_modified(std::time::UNIX_EPOCH).unwrap();
    changed.set_permissions(PermissionsExt::from_mode(0o700)).unwrap();
    pack(&first, "out.love").success();
    // Earlier results that lie in the game's folder are not packed in turn.
    for output in ["game/one.love", "game/two.LOVE", "game/two.LOVE"] {
        pack(&second, output).success();
        assert_eq!(read(&second, output), read(&first, "out.love"));
    }
    first.run(&["pack", "out.love", "-o", "repacked.love"]).success();
    assert_eq!(read(&first, "repacked.love"), read(&first, "out.love"));
}

#[test]
fn links_that_are_asked_for_are_followed() {
    let sandbox = game("", &[("a:b", ""), (".packignore", "!libs")]);
    sandbox.write("common/lib.lua", "return 1");
    symlink("../common", sandbox.path("game/libs")).unwrap();
    symlink("nothing", sandbox.path("game/broken")).unwrap();
    assert_eq!(packed_names(&sandbox), ["libs/", "libs/lib.lua"]);
    let warnings = pack(&sandbox, "out.love").stderr;
    assert!(warnings.contains("'broken' is left out") && warnings.contains("'a:b' is left out"), "{warnings}");

    symlink("../game", sandbox.path("common/back")).unwrap();
    pack(&sandbox, "out.love").fails_with("'libs/back' links to a folder that holds it");
}

#[test]
fn the_kit_goes_into_a_game_that_uses_it() {
    // Without the last loader, the runtime has no kit of its own, like LÖVE.
    let main = "table.remove(package.loaders) print(require('level').Timer ~= nil, require('kit.ease'))";
    let sandbox = game(main, &[("level.lua", "return require 'kit'"), ("kit/ease.lua", "return 'mine'")]);
    assert!(packed_names(&sandbox).contains(&"kit/LICENSE".into()));
    assert_eq!(sandbox.run(&["out.love"]).success(), "true\tmine\n");

    assert_eq!(packed_names(&game("require('kitchen') print('kit')", &[])), [""; 0]);
    assert_eq!(packed_names(&game("require('kit')", &[("kit.lua", "")])), ["kit.lua"]);
    let elsewhere = game("fs.setRequirePath('?/init.lua;lib/?.lua') require('kit')", &[("lib/kit.lua", "")]);
    assert_eq!(packed_names(&elsewhere), ["lib/", "lib/kit.lua"]);
}

#[test]
fn scripts_in_other_languages_count_as_code() {
    let has_kit = |files: &[(&str, &str)]| packed_names(&game("", files)).contains(&"kit/init.lua".into());
    let uses = [
        ("play.fnl", "(local {: Timer} (require :kit))"),
        ("macros.fnlm", "`(require :kit.ease)"),
        ("src/한 글.TL", "\u{feff}local kit = require(\"kit\")\r\n"),
        ("play.moon", "import Timer from require \"kit\""),
    ];
    for file in uses {
        assert!(has_kit(&[file]), "{file:?}");
    }
    assert!(!has_kit(&[("play.fnl", "(require :kitchen)"), ("notes.txt", "require 'kit'")]));
    assert!(!has_kit(&[uses[0], ("kit/init.fnl", "")]));
    assert!(!has_kit(&[uses[0], ("src/kit.moon", ""), ("paths.lua", "package.moonpath = './src/?.moon'")]));
    assert!(has_kit(&[uses[0], ("kit.d.tl", ""), ("items/kit.fnl", "")]));
}

#[test]
fn a_loader_that_cannot_see_into_the_archive_gets_a_warning() {
    let sandbox = Sandbox::new(&[("main.lua", "loadstring(io.open('play.fnl'):read('*a'))()"), ("play.fnl", "")]);
    assert!(pack(&sandbox, "out.love").stderr.contains("such as 'play.fnl' with io.open"));
    sandbox.write("game/loader.lua", "return love.filesystem.read");
    assert_eq!(pack(&sandbox, "out.love").stderr, "");
}

#[test]
fn a_game_is_packed_onto_a_runtime_for_another_system() {
    let sandbox = game("print('played')", &[]);
    let pack_with = |runtime, output| sandbox.run(&["pack", "game", "-o", output, "--with", runtime]);
    sandbox.write("runtime.exe", crate::pack_targets::WINDOWS);
    pack_with("runtime.exe", "game.exe").success();
    assert!(read(&sandbox, "game.exe").starts_with(b"MZ"));
    assert_eq!(sandbox.run(&["game.exe"]).success(), "played\n");

    assert!(pack_with("runtime.exe", "plain").stderr.contains("ends in .exe"));
    pack_with("runtime.exe", "runtime.exe").fails_with("it is the runtime that the game is packed onto");
    pack_with("runtime.exe", "game.love").fails_with("--with makes an executable");
    pack_with("game/main.lua", "game.exe").fails_with("it is not an executable");
    pack_with("absent", "game.exe").fails_with("Cannot pack onto 'absent'");
}

#[test]
fn a_failure_leaves_every_file_as_it_was() {
    let sandbox = game("", &[]);
    pack(&sandbox, "out.love").success();
    let (main, packed) = (read(&sandbox, "game/main.lua"), read(&sandbox, "out.love"));
    pack(&sandbox, "game").fails_with("Cannot write 'game': it is a folder");
    pack(&sandbox, "absent/").fails_with("it names a folder");
    pack(&sandbox, "absent/out.love").fails_with("its folder does not exist");
    pack(&sandbox, "game/main.lua").fails_with("it is one of the game's own files");
    sandbox.run(&["pack", "out.love", "-o", "out.love"]).fails_with("it is the game itself");
    sandbox.run(&["pack", "absent", "-o", "out.love"]).fails_with("There is no game at 'absent'");

    // A limit on the size of files acts as a full disk.
    sandbox.write("game/large.png", vec![0; 200_000]);
    let script = "ulimit -f 100; exec \"$0\" pack game -o out.love";
    Outcome::of(sandbox.program("sh").args(["-c", script, env!("CARGO_BIN_EXE_runtime")]))
        .fails_with("Cannot write 'out.love'");

    File::create(sandbox.path("game/large.png")).unwrap().set_len((1 << 30) + 1).unwrap();
    pack(&sandbox, "out.love").fails_with("'large.png' has 1.00 GiB, and the limit");
    fs::set_permissions(sandbox.path("out.love"), PermissionsExt::from_mode(0o444)).unwrap();
    pack(&sandbox, "out.love").fails_with("it is read-only");
    assert_eq!((read(&sandbox, "game/main.lua"), read(&sandbox, "out.love"), drafts(&sandbox)), (main, packed, 0));
}

#[test]
fn only_a_large_game_shows_progress() {
    let sandbox = game("", &[]);
    assert_eq!(pack(&sandbox, "out.love").stderr, "");
    sandbox.write("game/large.ogg", vec![7; 20 << 20]);
    let progress = pack(&sandbox, "out.love").stderr;
    assert!(progress.lines().count() == 10 && progress.ends_with("Packing: 100% of 20.00 MiB\n"), "{progress}");
    let mut unpacked = Vec::new();
    archive(&sandbox, "out.love").by_name("large.ogg").unwrap().read_to_end(&mut unpacked).unwrap();
    assert!(unpacked == read(&sandbox, "game/large.ogg"));
}

#[test]
fn the_notices_name_every_crate_in_the_executable() {
    let notices = Sandbox::new(&[]).run(&["licenses"]).success();
    let mut tree = std::process::Command::new(env!("CARGO"));
    tree.args(["tree", "--frozen", "--edges=normal,no-proc-macro", "--prefix=none"]).current_dir(repository());
    let crates = Outcome::of(&mut tree).success();
    assert!(crates.contains("\nmlua-sys v"));
    // The project's own crates are listed with their folders.
    for line in crates.lines().filter(|line| !line.contains(repository().to_str().unwrap())) {
        let name = line.trim_end_matches(" (*)").replacen(" v", " ", 1);
        assert!(notices.contains(&format!("\n{name} (")), "{name} has no notice: run assets/licenses/make");
    }
}

#[test]
fn a_packed_game_keeps_its_api_however_that_was_chosen() {
    let declared = CONF.replace("t.modules", "t.version = '12.0' t.modules");
    for (conf, main, option, version) in [
        (&*declared, "", &[][..], "12.0"),
        (CONF, "love.filesystem.openFile('main.lua', 'r')", &[], "12.0"),
        (CONF, "", &["--love-version", "12"], "12.0"),
        (&declared, "", &["--love-version", "11"], "11.5"),
        (CONF, "", &["--love-version", "0.9"], "0.9.2"),
    ] {
        let sandbox = game(&format!("{main} print(love._version)"), &[]);
        sandbox.write("game/conf.lua", conf);
        sandbox.run(&[&["pack", "game", "-o", "out.love"], option].concat()).success();
        sandbox.run(&["pack", "out.love", "-o", "again.love"]).success();
        assert_eq!(sandbox.run(&["--headless", "again.love"]).success().trim(), version, "{conf} {main} {option:?}");
    }
    let sandbox = game("print(love._version)", &[]);
    sandbox.run(&["pack", "game", "--love-version", "12", "-o", "packed"]).success();
    assert_eq!(Outcome::of(&mut sandbox.program(sandbox.path("packed"))).success(), "12.0\n");
    assert_eq!(sandbox.run(&["--headless", "--love-version", "11", "packed"]).success(), "11.5\n");
    sandbox.write("game/.runtime-api", "13");
    sandbox.run(&["--headless", "game"]).fails_with(".runtime-api names no version of LÖVE");
}
