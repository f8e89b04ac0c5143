//! `test.get` and `test.set`.

use super::{REFUSES, each_fails, game_of, passes};

#[test]
fn every_top_level_local_is_seen_and_nil_is_given_only_for_what_is_nil() {
    let main = "\u{feff}local unused, empty = true, nil\r
        local function early() return late end\r
        local late, twice = 'local', 1\r
        local twice = 2\r
        do local hidden = true end\r
        local function counter() local twice, inner = 'inner', 5 return function() return twice, inner end end\r
        love.count = counter()\r
        function love.keypressed() boss = {} _G.bonus = 1 end\r
        local changed = 1\r
        function love.load() changed, love.load = 2, nil end\r
        require('level') love.filesystem.load('rooms/첫 방.lua')() require('boxed') collectgarbage()";
    let body = r#"collectgarbage()
        local get = test.get
        test.equal({ get("unused"), get("late"), get("twice") }, { true, "local", 2 })
        test.equal({ get("inner"), get("changed") }, { 5, 2 })
        test.equal({ get("empty"), get("boss"), get("bonus") }, {})
        test.set("boss", 3) test.set("empty", 4)
        test.equal({ boss, get("empty") }, { 3, 4 })
        test.equal({ get("walls", "level.lua"), get("doors", "rooms/첫 방.lua") }, { 4, 2 })
        test.equal(get("size", "boxed.lua"), 9)
        refuses("cannot see 'hidden': main.lua has no top-level local of that name", get, "hidden")
        refuses("level.lua has one: name that file", get, "walls")
        refuses("cannot see 'size'", get, "size")
        refuses("spare.lua has not been loaded", get, "bonus", "spare.lua")
        refuses("The game has no file 'none.lua'", get, "x", "none.lua")
        refuses("Did you mean 'boss'?", get, "Bosss")
        refuses("cannot see 'typo'", function() return typo or get("typo") end)"#;
    let sandbox = game_of(main, &[("see", &format!("{REFUSES}{body}"))]);
    sandbox.write("game/level.lua", "#!/bin/lua\nlocal walls = 4 return { f = function()\nreturn 1 end } -- return");
    sandbox.write("game/rooms/첫 방.lua", "local doors = 2 print(walls) -- no line break");
    sandbox.write("game/boxed.lua", "setfenv(1, {}) size = 9");
    sandbox.write("game/spare.lua", "local bonus = 1");
    passes(&sandbox);
    let message = "tests/case.lua:2: test.get cannot see 'Unused': main.lua has no top-level local of that name, and \
        the game has no such global. Did you mean 'unused'?";
    each_fails(&sandbox, &[("\nassert(not test.get('Unused'))", message)]);
}

#[test]
fn a_local_of_a_file_that_is_still_running_is_not_taken_for_a_global() {
    let main = "function show() print(lives) end local lives = 3 while true do love.graphics.present() end";
    each_fails(&game_of(main, &[]), &[("test.get('lives')", "main.lua has not run to its end")]);
}

#[test]
fn globals_are_read_through_the_metatable_that_keeps_them() {
    let main = "local kept = {} setmetatable(_G, { __index = kept, __newindex = kept })
        score = 3 function love.update() seen = score end";
    passes(&game_of(
        main,
        &[("kept", "test.equal(test.get('score'), 3) test.set('score', 4) test.step() assert(seen == 4)")],
    ));
}

#[test]
fn what_is_added_to_a_file_changes_nothing_that_the_game_can_tell() {
    let main = r#"local info, name = debug.getinfo(1, "Sl"), ...
        local boxed = setfenv(loadstring("local a = 1 return a, ...", "=boxed"), setmetatable({}, { __index = error }))
        local _, problem = loadstring("local = 1", "=broken")
        facts = { info.what, info.currentline, name, problem, #require("crowded"), boxed(2) }
        love.thread.newThread(love.filesystem.newFileData(string.dump(loadstring("local a", "=a")), "a")):start()"#;
    let body = r#"test.equal(facts, { "main", 1, "main", "broken:1: '<name>' expected near '='", 1, 1, 2 })"#;
    let sandbox = game_of(main, &[("same", body)]);
    sandbox.write("game/crowded.lua", "local a = 1 ".repeat(200) + "return { a }");
    passes(&sandbox);
}
