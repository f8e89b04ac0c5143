//! Finding a game, and keeping its saves, as seen from outside the process.

use std::io::{Cursor, Write};

use crate::common::{Process, Sandbox};

const CONF: &str =
    "function love.conf(t) t.identity = 'saves' t.modules = { event = true, thread = true, timer = true } end";

/// A game that quits once `main` has run.
fn game(main: &str) -> Sandbox {
    Sandbox::new(&[("conf.lua", CONF), ("main.lua", &format!("local fs = love.filesystem {main} love.event.quit()"))])
}

fn play(sandbox: &Sandbox) -> String {
    sandbox.run(&["--headless", "game"]).success()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_game_is_a_folder_a_main_lua_or_an_archive() {
    let files = [
        ("conf.lua", "function love.conf(t) t.modules = { event = true, thread = true, timer = true } end"),
        (
            "main.lua",
            "\u{feff}#!love\r\nio.write(require('lib.name'), love.filesystem.getIdentity()) love.event.quit()",
        ),
        ("lib/name.lua", "return 'in '"),
    ];
    let sandbox = Sandbox::new(&files);
    sandbox.write("내 게임.v2.LOVE", zip(&files));
    sandbox.write("packed.exe", [b"\x7fELF".repeat(1000), zip(&files)].concat());
    for (path, identity) in
        [("game/", "game"), ("game/main.lua", "game"), ("내 게임.v2.LOVE", "내 게임_v2"), ("packed.exe", "packed")]
    {
        assert_eq!(sandbox.run(&["--headless", path]).success(), format!("in {identity}"));
    }
}

#[test]
fn a_game_runs_however_its_editor_saved_it() {
    let conf = "\nfunction love.conf(t)\n t.identity, t.modules = '저장 1', { image = true, data = true } end\n";
    let main = "\nassert(love.filesystem.write('칸 1', love.image.newImageData('그림/내 배.PNG'):getWidth()))\n\
        error(love.filesystem.getIdentity() .. ' holds ' .. love.filesystem.read('칸 1'))\n";
    let starts: [&[u8]; 5] = [b"", b"\xef\xbb\xbf", b"#!/usr/bin/env love", b"\xef\xbb\xbf#!love", b"-- caf\xe9"];
    let sandbox = Sandbox::new(&[]);
    sandbox.write("내 게임/그림/내 배.PNG", include_bytes!("../lua/media/image/rgba.png"));
    let width = image::open(sandbox.path("내 게임/그림/내 배.PNG")).unwrap().width();
    for (start, line_end) in starts.into_iter().flat_map(|start| [(start, "\n"), (start, "\r\n")]) {
        for (name, code) in [("conf", conf), ("main", main)] {
            sandbox.write(&format!("내 게임/{name}.lua"), [start, code.replace('\n', line_end).as_bytes()].concat());
        }
        sandbox.run(&["--headless", "내 게임"]).fails_with(&format!("main.lua:3: 저장 1 holds {width}"));
    }
}

#[test]
fn names_in_a_windows_code_page_are_read_or_explained() {
    let main = "print((love.filesystem.read('café'))) assert(love.filesystem.read('한글'))";
    let mut archive = zip(&[("conf.lua", CONF), ("main.lua", main), ("caf?", "western"), ("????", "korean")]);
    for (ascii, legacy) in [(b"caf?", b"caf\x82"), (b"????", b"\xc7\xd1\xb1\xdb")] {
        while let Some(start) = archive.windows(4).position(|name| name == ascii) {
            archive[start..start + 4].copy_from_slice(legacy);
        }
    }
    let sandbox = Sandbox::new(&[]);
    sandbox.write("game.love", archive);
    let outcome = sandbox.run(&["--headless", "game.love"]);
    assert_eq!(outcome.stdout, "western\n");
    outcome.fails_with("한글. Does not exist. Some names in the archive are not in UTF-8.");
}

#[test]
fn each_mistake_about_the_game_has_its_message() {
    let sandbox = Sandbox::new(&[("other.lua", "")]);
    sandbox.write("outer/inner/main.lua", "");
    sandbox.write("nested.love", zip(&[("mygame/main.lua", ""), ("__MACOSX/mygame/._main.lua", "")]));
    sandbox.write("case.love", zip(&[("Main.lua", ""), ("conf.lua", "")]));
    sandbox.write("cut.love", &zip(&[("main.lua", "")])[..40]);
    sandbox.write("wide/main.lua", b"\xff\xfex\0=\x001\0");
    sandbox.write("wide/conf.lua", CONF);
    for (path, message) in [
        ("absent", "There is no game at 'absent'"),
        ("game", "The folder 'game' has no main.lua"),
        ("game/other.lua", "starts in a file named main.lua"),
        ("outer", "Did you mean 'outer"),
        ("nested.love", "main.lua is inside the folder 'mygame'"),
        ("case.love", "There is 'Main.lua', which differs only in letter case"),
        ("cut.love", "'cut.love' is not a folder or a readable .love or zip file"),
        ("wide", "main.lua is saved as UTF-16"),
    ] {
        sandbox.run(&["--headless", path]).fails_with(message);
    }
}

#[test]
fn a_killed_game_leaves_a_whole_save() {
    let sandbox = game(
        "local saved = fs.read('slot')
        if saved then
          assert(saved == ('a'):rep(4e6) or saved == ('b'):rep(4e6))
          assert(table.concat(fs.getDirectoryItems(''), ' ') == 'conf.lua main.lua slot')
        end
        local saves, round = { ('a'):rep(4e6), ('b'):rep(4e6) }, 0
        while arg[2] do
          round = round + 1
          assert(fs.write('slot', saves[round % 2 + 1]))
          print('saved') io.flush()
        end",
    );
    for saves in 1..=4 {
        // Dropping it kills it.
        let child = Process::start(sandbox.command().args(["--headless", "game", "loop"]));
        assert_eq!(std::iter::from_fn(|| child.line()).nth(saves).unwrap(), "saved");
    }
    play(&sandbox);
}

#[test]
fn buffered_files_are_flushed_at_exit() {
    let sandbox = game(
        "io.write(fs.read('main') or '-', fs.read('thread') or '-')
        local code = [[
          held = love.filesystem.newFile(..., 'w')
          held:setBuffer('full', 999)
          held:write((...))
        ]]
        loadstring(code)('main')
        love.thread.newThread(code .. 'love.thread.getChannel(1):push(1) while true do end'):start('thread')
        love.thread.getChannel(1):demand()",
    );
    assert_eq!([play(&sandbox), play(&sandbox)], ["--", "mainthread"]);
    sandbox.write("game/conf.lua", CONF.replace("saves", "limited"));
    let limited = || sandbox.run(&["--headless", "--frames", "1", "game"]).success();
    assert_eq!([limited(), limited()], ["--", "mainthread"]);
}

#[test]
fn a_fused_game_saves_apart_and_mounts_its_own_folder() {
    let sandbox = game(
        "io.write(fs.getSaveDirectory():sub(#fs.getAppdataDirectory() + 1):gsub('^/', ''):lower(), ' ')
        io.write(tostring(fs.mount(fs.getSourceBaseDirectory(), 'base') and fs.read('base/beside.txt')))",
    );
    sandbox.write("beside.txt", "found");
    assert_eq!(play(&sandbox), "love/saves false");
    assert_eq!(sandbox.run(&["--headless", "game", "--fused"]).success(), "saves found");
}

/// These know where the save folder is, and use tools that other systems lack.
#[cfg(target_os = "linux")]
mod linux {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;
    use std::time::SystemTime;

    use super::*;
    use crate::common::Outcome;

    fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
        let entries = sandbox.path(folder).read_dir().unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    #[test]
    fn saves_are_where_love_keeps_them() {
        let sandbox = game("io.write((fs.read('slot')), fs.getAppdataDirectory():sub(-14))");
        sandbox.write(".local/share/love/saves/slot", "old");
        let outcome = Outcome::of(sandbox.command().env_remove("XDG_DATA_HOME").args(["--headless", "game"]));
        assert_eq!(outcome.success(), "old/.local/share/");
    }

    #[test]
    fn a_full_disk_leaves_the_old_save() {
        let sandbox = game("print(fs.write('slot', ('x'):rep(1e6))) print(fs.append('slot', ('x'):rep(1e6)))");
        sandbox.write("love/saves/slot", "old");
        let runtime = sandbox.command();
        let mut shell = Command::new("sh");
        shell.args(["-c", "trap '' XFSZ; ulimit -f 100; exec \"$0\" --headless game"]).arg(runtime.get_program());
        shell.current_dir(sandbox.path("")).envs(runtime.get_envs().filter_map(|(name, value)| Some((name, value?))));
        assert_eq!(Outcome::of(&mut shell).success().matches("nil\tCould not write to slot: ").count(), 2);
        assert_eq!(fs::read(sandbox.path("love/saves/slot")).unwrap(), b"old");
        assert_eq!(names(&sandbox, "love/saves"), ["slot"]);
    }

    #[test]
    fn an_abandoned_draft_is_cleared_and_permissions_stay() {
        let sandbox = game("assert(fs.write('slot', 'new')) print(fs.write('locked/slot', 'new'))");
        let saves = sandbox.path("love/saves");
        for (name, mode) in [("slot", 0o600), ("locked/slot", 0o444), (".runtime-draft-old", 0o644)] {
            sandbox.write(&format!("love/saves/{name}"), "old");
            fs::File::open(saves.join(name)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
            fs::set_permissions(saves.join(name), Permissions::from_mode(mode)).unwrap();
        }
        assert_eq!(play(&sandbox), "nil\tCould not open file locked/slot (permission denied)\n");
        assert!(!saves.join(".runtime-draft-old").exists());
        assert_eq!(saves.join("slot").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn saves_may_lie_behind_links() {
        let sandbox = game(
            "assert(fs.write('plain', 'a') and fs.write('link', 'b') and fs.read('link') == 'b')
            assert(fs.getInfo('link').type == 'symlink')
            fs.setSymlinksEnabled(false)
            assert(fs.read('plain') == 'a' and not fs.read('link') and not fs.write('link', 'c'))
            print(table.concat(fs.getDirectoryItems(''), ' '))",
        );
        sandbox.write("cloud/slot", "old");
        for folder in ["love", "disk"] {
            fs::create_dir(sandbox.path(folder)).unwrap();
        }
        symlink(sandbox.path("disk"), sandbox.path("love/saves")).unwrap();
        symlink("../cloud/slot", sandbox.path("disk/link")).unwrap();
        assert_eq!(play(&sandbox), "conf.lua main.lua plain\n");
        assert_eq!(["disk/plain", "cloud/slot"].map(|name| fs::read(sandbox.path(name)).unwrap()), [b"a", b"b"]);
    }

    #[test]
    fn a_pipe_is_refused_and_not_waited_for() {
        let sandbox = game("print(fs.getInfo('pipe').type, fs.read('pipe'))");
        Outcome::of(Command::new("mkfifo").arg(sandbox.path("game/pipe"))).success();
        assert_eq!(play(&sandbox), "other\tnil\tCould not open file pipe (not a file)\n");
    }

    #[test]
    fn require_loads_a_native_module() {
        let sandbox = game("print(require('lib.native')) print((select(2, pcall(require, 'lib.fake'))))");
        sandbox.write("game/lib/fake.so", "not a library");
        sandbox.write(
            "native.c",
            "void lua_pushnumber(void *, double);
            int luaopen_lib_native(void *state) { lua_pushnumber(state, 42); return 1; }",
        );
        let arguments = ["-shared", "-fPIC", "-o", "game/lib/native.so", "native.c"];
        Outcome::of(Command::new("cc").args(arguments).current_dir(sandbox.path(""))).success();
        let output = play(&sandbox);
        assert!(output.starts_with("42\n") && output.contains("fake.so' is incompatible"), "{output}");
    }
}
