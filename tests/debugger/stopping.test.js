// Breakpoints, steps, pauses and errors.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { Session } from "./session.js";

const HOT_LOOP = `
local function risky(i, scale)
  local unused = i * 2
  if i == 500000 then
    print("rare") -- @rare
  end
  return i * scale -- @often
end
function love.update()
  local sum = 0
  for i = 1, 1e6 do sum = sum + risky(i, 0.5) end
  print(sum, (jit.status()), require("jit.util").traceinfo(1) ~= nil)
  os.exit(7)
end`;

test("a breakpoint in a compiled loop is met, with every local there", async (t) => {
  const s = new Session(t, { "main.lua": HOT_LOOP });
  await s.start(["rare"]);
  await s.stops("breakpoint", "rare");
  assert.deepEqual(await s.shown(await s.scope("Locals")), ["i: 500000", "scale: 0.5", "unused: 1000000"]);
  assert.deepEqual(await s.shown(await s.scope("Locals", 1)), ["sum: 62499875000", "i: 500000"]);
  assert.deepEqual(s.frames.map((frame) => frame.name), ["risky", "love.update"]);
  await s.ask("continue");
  await s.ends(7);
  assert.equal(s.output.stdout, "rare\n250000250000\ttrue\ttrue\n");
});

test("conditions, hit counts and log messages", async (t) => {
  const s = new Session(t, { "main.lua": `
    for i = 1, 5 do
      local hero = { name = "한" .. i }
      print(i) -- @logged
      hero.x = i -- @conditional
      hero.y = i -- @counted
    end
    os.exit(0) -- @broken` });
  await s.start([
    { at: "logged", condition: "i < 3", logMessage: "{hero.name} is {hero}, 100% {i.x}" },
    { at: "conditional", condition: "hero.name == '한2'" },
    { at: "counted", hitCondition: "5" },
    { at: "broken", condition: "nothing.x" },
  ]);
  for (const [mark, i] of [["conditional", "2"], ["counted", "5"], ["broken", "nil"]]) {
    assert.equal((await s.stops("breakpoint", mark)).hitBreakpointIds.length, 1);
    assert.equal(await s.evaluate("i"), i);
    await s.ask("continue");
  }
  await s.ends();
  const logged = (i) => `한${i} is {name = "한${i}"}, 100% <attempt to index global 'i' (a number value)>\n`;
  const failed = "The breakpoint's condition 'nothing.x' fails: attempt to index global 'nothing' (a nil value)\n";
  assert.equal(s.output.console, logged(1) + logged(2) + failed);
});

test("a breakpoint moves to its statement, or says why it cannot be set", async (t) => {
  const main = "\uFEFF-- @comment\r\n\r\nlocal t = { -- @table\r\n  math.pi, -- @inside\r\n}\r\nos.exit()\r\n-- @after";
  const s = new Session(t, { "main.lua": main, "broken.lua": "x = = 1" });
  await s.connect();
  const set = await s.breakAt(["comment", "inside", "after", { at: 3, hitCondition: "often" }]);
  const last = ["No statement follows this line", "The hit count 'often' is not a number"];
  assert.deepEqual(set.map((each) => each.line ?? each.message), [3, 3, ...last]);
  assert.deepEqual(set.map((each) => each.verified), [true, true, false, false]);
  assert.match((await s.breakAt([1], "broken.lua"))[0].message, /^broken.lua:1: unexpected symbol/);
  assert.match((await s.breakAt([1], "absent.lua"))[0].message, /^Cannot read '.*absent.lua'/);
  await s.start();
  await s.stops("breakpoint", "table");
  await s.ask("continue");
  await s.ends();
});

test("breakpoints are met however their file is loaded", async (t) => {
  const files = ["lib/required.lua", "loaded.lua", "outside/done.lua", "outside/linked.lua", "play.fnl"];
  const s = new Session(t, { ...Object.fromEntries(files.map((name) => [name, "\nlocal x = 1 -- @x"])), "main.lua": `
    require("lib.required")
    love.filesystem.load("/loaded.lua")()
    dofile("게임/outside/done.lua")
    require("link.linked")
    loadstring(love.filesystem.read("play.fnl"), "play.fnl")()
    loadstring("local inText = 1\\nlocal more = 2")() -- @text` });
  fs.symlinkSync("outside", path.join(s.game, "link"));
  await s.connect();
  for (const file of files) await s.breakAt(["x"], file);
  await s.start(["text"]);
  for (const file of files) {
    await s.stops("breakpoint", "x", file);
    await s.ask("continue");
  }
  await s.stops("breakpoint", "text");
  await s.step("stepIn");
  assert.equal((await s.ask("source", { source: s.frames[0].source })).content, "local inText = 1\nlocal more = 2");
});

test("steps go in, over and out", async (t) => {
  const s = new Session(t, { "main.lua": `
    local function slow()
      local sum = 0 -- @sum
      for i = 1, 3e8 do sum = sum + i end
      return sum
    end
    local function count(n)
      if n == 0 then return 0 end -- @if
      local rest = count(n - 1) -- @recurse
      pcall(error, rest) -- @pcall
      return slow() -- @tail
    end
    function love.update()
      count(1) -- @call
      local n = 0 -- @n
      while n < 1 do -- @while
        n = n + 1 -- @body
      end
      if n == 0 then -- @first
      elseif n == 1 then -- @second
        slow() -- @slow
      end
      n = 2 -- @last
    end -- @end` });
  await s.start(["call"]);
  await s.stops("breakpoint", "call");
  await s.breakAt([]);
  await s.step("stepIn", "if");
  for (const mark of "recurse pcall tail n while body while first second slow".split(" ")) await s.step("next", mark);
  await s.step("stepIn", "sum");
  await s.step("stepOut", "last");
  await s.step("next", "end");
  await s.step("next", "call");
  await s.step("next", "n");
  await s.step("stepOut", "call");
});

test("stacks and steps cross coroutines", async (t) => {
  const s = new Session(t, { "main.lua": `
    local inner = coroutine.wrap(function(word)
      coroutine.yield() -- @yield
      word = word .. "!" -- @resumed
    end) -- @end
    local outer = coroutine.create(function(depth)
      inner("in") -- @first
      inner()
      depth = 2 -- @back
    end)
    function love.load()
      local outermost = true
      assert(coroutine.resume(outer, 1)) -- @resume
    end` });
  await s.start(["yield"]);
  await s.stops("breakpoint", "yield");
  assert.deepEqual(s.frames.map((frame) => frame.line), ["yield", "first", "resume"].map((mark) => s.line(mark)));
  assert.deepEqual(s.frames.map((frame) => frame.name.endsWith("(coroutine)")), [true, true, false]);
  assert.deepEqual([await s.evaluate("word"), await s.evaluate("depth", 1)], ['"in"', "1"]);
  assert.equal(await s.evaluate("outermost", 2), "true");
  for (const mark of ["resumed", "end", "back"]) await s.step("next", mark);
});

test("a running game can be paused and given breakpoints, also in an endless loop", async (t) => {
  for (const loop of ["function love.update() n = n + 1 end", "while true do n = n + 1 end"]) {
    const s = new Session(t, { "main.lua": `n = 0 print("started")\n${loop} -- @loop` });
    await s.start();
    await s.until("the start", () => s.output.stdout);
    while (Number(await s.evaluate("n")) < 200);
    await assert.rejects(s.ask("stackTrace"), /The game is running/);
    await s.ask("pause");
    await s.stops("pause", "loop");
    await s.ask("continue");
    await s.breakAt(["loop"]);
    await s.stops("breakpoint", "loop");
  }
});

test("an error stops the game where it began", async (t) => {
  const fail = "local function fail(hero)\n  return hero.x.y -- @fault\nend\npcall(fail)\n";
  for (const [call, count] of [
    ["fail({})", 2],
    ["coroutine.wrap(function() coroutine.wrap(fail)({}) end)()", 3],
    ["assert(coroutine.resume(coroutine.create(fail), {}))", 2],
  ]) {
    const s = new Session(t, { "main.lua": `${fail}function love.update() ${call} end` });
    await s.start();
    assert.match((await s.stops("exception", "fault")).text, /main.lua:2: attempt to index field 'x'/);
    assert.match((await s.ask("exceptionInfo")).description, /attempt to index/);
    assert.deepEqual([await s.evaluate("hero"), s.frames.length], ["{}", count]);
    await s.ask("continue");
    await s.ends(1);
    assert.match(s.output.stderr, /^Error: .*attempt to index/m);
  }
});

test("an error in a callback stops there once, unless the game catches it", async (t) => {
  const s = new Session(t, { "main.lua": `
    local world = love.physics.newWorld()
    love.physics.newFixture(love.physics.newBody(world), love.physics.newCircleShape(1))
    local function query()
      world:queryBoundingBox(-1, -1, 1, 1, function(fixture)
        return fixture.x.y -- @fault
      end)
    end
    print((pcall(query)))
    query()` });
  await s.start();
  await s.stops("exception", "fault");
  assert.deepEqual([await s.evaluate("fixture:type()"), s.output.stdout], ['"Fixture"', "false\n"]);
  await s.ask("continue");
  await s.ends(1);
});

test("a syntax error stops at its line", async (t) => {
  for (const [main, file] of [["\nx = = 1 -- @fault", "main.lua"], ["require('my lib')", "my lib.lua"]]) {
    const s = new Session(t, { "main.lua": main, "my lib.lua": "\n\nx = = 1 -- @fault" });
    await s.start();
    await s.stops("exception", "fault", file);
    assert.deepEqual([await s.shown(await s.scope("Locals")), await s.evaluate("type(love)")], [[], '"table"']);
    await s.ask("next");
    await s.ends(1);
  }
});

test("runaway recursion and errors that are not text stop too, unless errors are switched off", async (t) => {
  const recursion = "jit.off()\nlocal function f(n) return 1 + f(n + 1) end -- @fault\nf(1)";
  for (const [main, text] of [[recursion, /stack overflow/], ["error({ code = 5 }) -- @fault", /^{code = 5}$/]]) {
    const s = new Session(t, { "main.lua": main });
    await s.start();
    assert.match((await s.stops("exception", "fault")).text, text);
    await s.ask("continue");
    await s.ends(1);
  }
  const compiled = new Session(t, { "main.lua": recursion.replace("jit.off()", "") });
  await compiled.start();
  assert.match((await compiled.stops("exception")).text, /stack overflow/);
  const s = new Session(t, { "main.lua": "error('unwatched')" });
  await s.connect();
  await s.ask("setExceptionBreakpoints", { filters: [] });
  await s.start();
  await s.ends(1);
});

test("a game may have its own hook, finalisers and threads, and replace the globals", async (t) => {
  const s = new Session(t, { "main.lua": `
    local lines, print, exit, sethook = 0, print, os.exit, debug.sethook
    local function tidy() lines = lines + 0 end -- @tidy
    getmetatable(newproxy(true)).__gc = tidy collectgarbage()
    local thread = love.thread.newThread("local x = 1\\n") thread:start() thread:wait()
    sethook(function() lines = lines + 1 end, "l")
    debug, pairs, type, coroutine, string.format = nil
    local before = lines -- @stop
    local after = lines
    sethook() print(after > before) exit(0)` });
  await s.start(["stop"]);
  await s.stops("breakpoint", "stop");
  assert.equal(await s.evaluate("debug"), "nil");
  await s.ask("continue");
  await s.ends();
  assert.equal(s.output.stdout, "true\n");
});
