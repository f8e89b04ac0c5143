//! A Lua module written in C links against the executable's LuaJIT and loads through `require`.
#![cfg(unix)]

use std::process::Command;

use crate::common::{Outcome, Sandbox};

const MODULE: &str = r#"
typedef struct lua_State lua_State;
double luaL_checknumber(lua_State *, int);
void lua_pushnumber(lua_State *, double);
void lua_pushcclosure(lua_State *, int (*)(lua_State *), int);
int luaJIT_setmode(lua_State *, int, int), luaopen_bit(lua_State *), lua_cpcall(lua_State *, int (*)(lua_State *), void *);

static int twice(lua_State *state) {
    lua_pushnumber(state, 2 * luaL_checknumber(state, 1));
    return 1;
}

int luaopen_twice(lua_State *state) {
    luaJIT_setmode(state, 0, 0x0200); /* Flushes compiled code, to prove that this symbol is exported too. */
    lua_cpcall(state, luaopen_bit, 0);
    lua_pushcclosure(state, twice, 0);
    return 1;
}
"#;

const GAME: &str = r#"
local twice = require("twice")
print(twice(21), pcall(twice, "x"))
love.event.quit()
"#;

#[test]
fn a_native_module_loads_from_the_game_or_the_working_folder() {
    let conf = "function love.conf(t) t.modules.graphics, t.modules.window = false, false end";
    let sandbox = Sandbox::new(&[("main.lua", GAME), ("conf.lua", conf), ("twice.c", MODULE)]);
    let mut compiler = Command::new("cc");
    compiler.current_dir(sandbox.path("game")).args(["-shared", "-fPIC", "twice.c", "-o", "twice.so"]);
    if cfg!(target_os = "macos") {
        compiler.args(["-undefined", "dynamic_lookup"]);
    }
    Outcome::of(&mut compiler).success();

    let expected = "42\tfalse\tbad argument #1 to '?' (number expected, got string)\n";
    assert_eq!(sandbox.run(&["--headless", "game"]).success(), expected);
    std::fs::rename(sandbox.path("game/twice.so"), sandbox.path("twice.so")).unwrap();
    assert_eq!(sandbox.run(&["--headless", "game"]).success(), expected);

    // The packing manual's way to ship a library beside a packed game.
    let mount = "love.filesystem.mount(love.filesystem.getSourceBaseDirectory(), '')";
    sandbox.write("game/main.lua", format!("{mount}{GAME}"));
    sandbox.run(&["pack", "game", "-o", "packed"]).success();
    assert_eq!(
        Outcome::of(sandbox.program(sandbox.path("packed")).current_dir(sandbox.path("game"))).success(),
        expected
    );
}
