//! A check that should fail does, whatever the game has done.

use super::{each_fails, game_of, passes};

/// Turns every global and library function into a number, and allows no new globals.
const VANDAL: &str = r#"
local score, next, setmetatable, error, globals = 3, next, setmetatable, error, _G
function love.keypressed(key)
  if key == "q" then love.event.quit(4) elseif key == "x" then error("the game broke") else score = score + 1 end
end
function love.lowmemory() unset = 1 end
for _, library in next, { debug, table, string, math, coroutine, jit, bit, os, io, getmetatable(io.stdout) } do
  for name in next, library do
    if name ~= "__gc" and name ~= "__index" then library[name] = 0 end
  end
end
for name in next, globals do
  if name ~= "love" then globals[name] = 0 end
end
globals.assert = function() end
local function refuse(_, name) error("undeclared: " .. name, 2) end
setmetatable(globals, { __index = refuse, __newindex = refuse })
"#;

#[test]
fn a_game_may_replace_any_global_or_library_function() {
    let body = r#"test.start({ arguments = { "a" }, saves = { a = "b" } })
        test.press("a") test.wait(0.1) test.click(1, 1) test.tap(1, 1) test.gamepad():press("a")
        test.equal({ test.get("score"), test.get("debug"), test.get("unset") }, { 4, 0 })
        test.set("score", 1.5) test.near(test.get("score"), 1.5)
        test.waitUntil(function() return true end)
        test.restart(function() test.press("q") test.expectQuit(4) assert(test.get("score") == 3) end)"#;
    let sandbox = game_of(VANDAL, &[("all", body)]);
    passes(&sandbox);
    let cases = [
        ("assert(false, 'still checked')", "case.lua:1: still checked"),
        ("error('raised')", "case.lua:1: raised"),
        ("test.equal({ 'a' }, { 0.1 })", "Expected 0.1, got \"a\" at [1]"),
        ("test.get('scor')", "Did you mean 'score'?"),
        ("test.picture('none')", "there is no such picture yet"),
        ("test.press('x')", "the game broke"),
    ];
    each_fails(&sandbox, &cases);
}

#[test]
fn a_failure_that_the_game_catches_still_fails_the_test() {
    let main = "function love.update() if hook then pcall(hook) end end
        function script(action) coroutine.resume(coroutine.create(action)) end
        function safely(action) xpcall(action, function() end) end";
    let mock = "hook = function() error('as the disk might') end test.step() assert(not pcall(test.equal, 1, 2))";
    let sandbox = game_of(main, &[("mock", mock)]);
    passes(&sandbox);
    let cases = [
        ("hook = function()\ntest.equal(1, 2) end test.step()", "case.lua:2: Expected 2, got 1"),
        ("hook = function() test.step() end test.step()", "cannot let frames pass from a callback"),
        ("script(function() assert(false, 'in a script') end)", "case.lua:1: in a script"),
        ("safely(function() test.picture('none') end)", "case.lua:1: The screen does not match"),
    ];
    each_fails(&sandbox, &cases);
}

#[test]
fn a_threads_error_fails_the_test_unless_the_game_deals_with_it() {
    let fail = "local thread = love.thread.newThread('\\nerror(\"lost\")') thread:start() thread:wait() ";
    let tests = [
        ("asked", &*format!("{fail} assert(thread:getError())")),
        ("handled", &format!("love.threaderror = function() end {fail} test.step()")),
    ];
    let sandbox = game_of("", &tests);
    passes(&sandbox);
    each_fails(&sandbox, &[(fail, "A thread failed: string:2: lost")]);
    sandbox.write("game/conf.lua", "function love.conf(t) t.version = '0.10.2' end");
    each_fails(&sandbox, &[(&format!("{fail} test.step(3)"), "A thread failed")]);
}

#[test]
fn a_check_that_would_say_nothing_is_refused() {
    let cases = [
        ("test.equal(nil)", "test.equal needs two values"),
        ("test.step(0.5)", "test.step counts whole frames"),
        ("test.near(0 / 0, 0, 1e9)", "got nan"),
        (
            "local same = { __eq = function() return true end }
            test.equal(setmetatable({ hp = 1 }, same), setmetatable({ hp = 2 }, same))",
            "Expected 2, got 1 at .hp",
        ),
    ];
    each_fails(&game_of("", &[]), &cases);
}
