//! Every file that the game has loaded is followed, however it was loaded.

use std::io::Write;

use super::session::Session;
use crate::common::Sandbox;

fn started(sandbox: Sandbox) -> Session {
    Session::start(sandbox, "t.modules.graphics, t.identity = false, 'watched'")
}

#[test]
fn data_restarts_the_game() {
    let ways = [
        ("read.json", "love.filesystem.read(name)"),
        (".hidden/레벨 1.txt", "love.filesystem.lines(name)()"),
        ("file.txt", "love.filesystem.newFile(name, 'r'):read()"),
        ("closed.txt", "love.filesystem.newFile(name):read()"),
        ("data.bin", "love.filesystem.newFileData(name):getString()"),
        ("open.txt", "io.open('game/' .. name):read('*a')"),
        ("lines.txt", "io.lines('game/' .. name)()"),
        ("string.lua", "loadstring('return ' .. love.filesystem.read(name))()"),
    ];
    let sandbox = Sandbox::new(&[]);
    let mut main = String::from("values = {}");
    for (name, expression) in ways {
        sandbox.write(&format!("game/{name}"), "1");
        main += &format!(" do local name = '{name}' values[name] = {expression} end collectgarbage()");
    }
    sandbox.write("game/main.lua", main);
    let mut game = started(sandbox);
    for (name, _) in ways {
        // In place, since Windows renames nothing over a file that is open.
        game.sandbox.write(&format!("game/{name}"), "2");
        let reason = game.wait_for("Restarting: ");
        assert!(reason.ends_with(&format!("{name} has changed, and the game has read it as data")), "{reason}");
        assert_eq!(game.ask(&format!("values['{name}']")), "2");
    }
}

#[test]
fn code_from_other_places_reloads_in_place() {
    let main = "package.path = 'outside/?.lua;' .. package.path
        love.filesystem.setRequirePath('?.lua;.lib/?.lua')
        a, b, c, d = require 'a', require 'b', dofile('outside/c.lua'), loadfile('game/d.lua')()";
    let paths = ["outside/a.lua", "game/.lib/b.lua", "outside/c.lua", "game/d.lua"];
    let (sandbox, code) = (Sandbox::new(&[("main.lua", main)]), "return { n = 1, f = function() return 'old' end }");
    paths.iter().for_each(|path| sandbox.write(path, code));
    let mut game = started(sandbox);
    for path in paths {
        game.put(path, code.replace("old", "new"));
        assert!(path.ends_with(&game.wait_for("Reloaded ")));
    }
    assert_eq!(game.ask("a.f(), b.f(), c.f(), d.f()"), "new new new new");
    assert!(game.restart_by("outside/c.lua", code.replace('1', "2")).starts_with("outside/c.lua has changed"));
    assert_eq!(game.ask("c.n"), "2");
}

#[test]
#[cfg(unix)]
fn links_are_followed() {
    let link = |sandbox: &Sandbox, target, name| std::os::unix::fs::symlink(target, sandbox.path(name)).unwrap();
    let sandbox = Sandbox::new(&[("main.lua", "a, b = require 'a', require 'lib.b'")]);
    for path in ["common/a.lua", "common/lib/b.lua", "other/b.lua"] {
        sandbox.write(path, format!("return {{ from = '{path}' }}"));
    }
    link(&sandbox, "../common/a.lua", "game/a.lua");
    link(&sandbox, "../common/lib", "game/lib");
    let mut game = started(sandbox);
    for (path, name) in [("common/a.lua", "a.lua"), ("common/lib/b.lua", "lib/b.lua")] {
        game.put(path, "return { from = 'new' }");
        game.wait_for(&format!("Reloaded {name}"));
    }
    assert_eq!(game.ask("a.from, b.from"), "new new");
    link(&game.sandbox, "../other", "game/next");
    std::fs::rename(game.sandbox.path("game/next"), game.sandbox.path("game/lib")).unwrap();
    game.wait_for("Reloaded lib/b.lua");
    assert_eq!(game.ask("b.from"), "other/b.lua");
}

#[test]
fn what_a_thread_has_loaded_restarts_the_game() {
    let main = "require 'both' love.thread.newThread('worker.lua'):start() sum = love.thread.getChannel('c'):demand()";
    let worker =
        "love.thread.getChannel('c'):push(1 + require 'both' + love.filesystem.read('a') + io.lines('game/b')())";
    let files = [("main.lua", main), ("worker.lua", worker), ("both.lua", "return 1"), ("a", "1"), ("b", "1")];
    let mut game = Session::plain(&files);
    for (index, (name, content)) in files.into_iter().enumerate().skip(1) {
        game.sandbox.write(&format!("game/{name}"), content.replace('1', "2"));
        assert!(game.wait_for("Restarting: ").contains(&format!("{name} has changed")));
        assert_eq!(game.ask("sum"), (4 + index).to_string());
    }
}

#[test]
fn mounted_folders_and_archives() {
    let archive = |text: &str| {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        archive.start_file("b.lua", zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
        archive.finish().unwrap().into_inner()
    };
    let main = "if love.filesystem.mount('mod', 'mod') and love.filesystem.mount('mod.zip', 'zip') then
        a, b = require 'mod.a', require 'zip.b' end";
    let mut game = started(Sandbox::new(&[("main.lua", main)]));
    let saves = game.ask("love.filesystem.getSaveDirectory()");
    game.sandbox.write(&format!("{saves}/mod/a.lua"), "return { 1 }");
    game.sandbox.write(&format!("{saves}/mod.zip"), archive("return 1"));
    game.ask("love.event.push('keypressed', 'lctrl'), love.event.push('keypressed', 'f5')");
    game.wait_for("Restarting");
    assert_eq!(game.ask("a[1], b"), "1 1");
    game.put(&format!("{saves}/mod/a.lua"), "return { 2 }");
    game.wait_for("Reloaded mod/a.lua");
    game.sandbox.write(&format!("{saves}/mod.zip"), archive("return 3"));
    game.wait_for("Restarting: mod.zip has changed");
    assert_eq!(game.ask("a[1], b"), "2 3");
}

#[test]
fn the_same_contents_do_not_restart_and_a_removed_file_is_named() {
    let main = "require 'marker' level = love.filesystem.read('level.txt')";
    let mut game = Session::plain(&[("main.lua", main), ("marker.lua", "local _"), ("level.txt", "1")]);
    game.put("game/level.txt", "1");
    game.catch_up();
    std::fs::rename(game.sandbox.path("game/level.txt"), game.sandbox.path("game/other.txt")).unwrap();
    game.wait_for("warning: level.txt is gone");
    game.put("game/level.txt", "1");
    game.catch_up();
    game.restart_by("game/level.txt", "");
    assert_eq!(game.ask("#level"), "0");
}

#[test]
fn what_the_game_writes_does_not_restart_it() {
    let main = "require 'marker'
        local function put(name, mode) local file = io.open(name, mode) file:write(math.random()) return file end
        local function get(name) local file = io.open(name) file:read('*a') file:close() end
        for _, name in ipairs({ 'closed', 'log', 'renamed', 'program' }) do get('game/' .. name) end
        love.filesystem.write('save', '') love.filesystem.read('save')
        love.filesystem.write('file', '') love.filesystem.read('file')
        local log = put('game/log', 'a')
        function love.update()
          put('game/closed', 'w'):close()
          put('game/next', 'w'):close() os.remove('game/renamed') os.rename('game/next', 'game/renamed')
          log:write('a') log:flush()
          love.filesystem.append('save', 'a')
          local file = love.filesystem.newFile('file', 'w') file:write(math.random()) file:close()
          if finished then love.update = nil end
        end";
    let empty = ["closed", "log", "renamed", "program"].map(|name| (name, "0"));
    let mut game = Session::plain(&[&[("main.lua", main), ("marker.lua", "local _")], &empty[..]].concat());
    game.catch_up();
    game.ask("rawset(_G, 'finished', true) and nil");
    game.catch_up();
    game.ask("os.execute('echo 1 > game/program')");
    game.wait_for("warning: game/program has changed while the game ran another program");
    let saves = game.ask("love.filesystem.getSaveDirectory()");
    game.put(&format!("{saves}/save"), "edited");
    game.wait_for("warning: save has changed, but it is one of the game's saves");
    assert!(game.restart_by("game/closed", "edited").starts_with("game/closed has changed"));
}

#[test]
fn a_new_file_in_a_listed_folder_is_named() {
    let mut game = Session::plain(&[("main.lua", "love.filesystem.getDirectoryItems('maps/')"), ("maps/1.map", "1")]);
    game.put("game/maps/2.map", "2");
    game.wait_for("warning: maps/2.map is new in a folder that the game has listed");
}

#[test]
fn a_file_that_was_meant_as_a_video_or_a_native_module_restarts_the_game() {
    let main = "pcall(love.video.newVideoStream, 'a.ogv') package.cpath = 'outside/?.lib' pcall(require, 'native')";
    let sandbox = Sandbox::new(&[("main.lua", main), ("a.ogv", "1")]);
    sandbox.write("outside/native.lib", "1");
    let mut game = started(sandbox);
    for path in ["game/a.ogv", "outside/native.lib"] {
        let reason = game.restart_by(path, "2");
        assert!(path.ends_with(reason.split(' ').next().unwrap()), "{reason}");
        game.ask("nil");
    }
}
