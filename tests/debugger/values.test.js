// Reading and changing a stopped game.
import assert from "node:assert/strict";
import test from "node:test";

import { Session } from "./session.js";

const MAIN = String.raw`
local speed = 1
local hero = setmetatable({ "sword", x = 0.1 + 0.2, ["a b"] = "\255\n", [true] = print }, { __index = error })
hero.self, crowd = hero, {}
for i = 1, 1200 do crowd[i] = i end
local function move(distance, ...)
  local shadowed = 1
  local shadowed, random = 2, love.math.newRandomGenerator()
  return distance * speed + hero.x -- @move
end
for _ = 1, 200 do move(1) end
ready, again = true, function() return move end
print(move(10, "extra", nil))
os.exit(0)`;

async function stopped(t) {
  const s = new Session(t, { "main.lua": MAIN });
  await s.start([{ at: "move", condition: "ready" }]);
  await s.stops("breakpoint", "move");
  return s;
}

test("locals, upvalues, globals and tables unfold", async (t) => {
  const s = await stopped(t);
  const locals = (await s.shown(await s.scope("Locals"))).join("; ");
  assert.match(locals, /^distance: 10; shadowed: 2; random: RandomGenerator: 0x\w+; \.\.\.: {"extra"}$/);
  const { hero } = await s.unfold(await s.scope("Upvalues"));
  const entries = (await s.shown(hero)).filter((entry) => !entry.startsWith("self"));
  assert.deepEqual(entries, [
    '[1]: "sword"', '["a b"]: "\uFFFD\\n"', "x: 0.30000000000000004", "[true]: function",
    "(metatable): {__index = function}",
  ]);
  const { crowd } = await s.unfold(await s.scope("Globals"));
  assert.equal(crowd.value, "{1, 2, 3, 4, 5, 6, ...}");
  const more = (await s.unfold(crowd))["..."];
  assert.deepEqual([more.value, (await s.shown(more))[0]], ["700 more", "[501]: 501"]);
});

test("locals, upvalues and fields can be changed", async (t) => {
  const s = await stopped(t);
  const set = ({ variablesReference }, name, value) => s.ask("setVariable", { variablesReference, name, value });
  const [locals, upvalues] = [await s.scope("Locals"), await s.scope("Upvalues")];
  assert.equal((await set(locals, "distance", "distance * shadowed")).value, "20");
  await set(upvalues, "speed", "3");
  await set((await s.unfold(upvalues)).hero, "x", "1000");
  await assert.rejects(set(locals, "distance", "1 +"), /unexpected symbol/);
  await assert.rejects(set(locals, "absent", "1"), /There is no variable 'absent' to set/);
  await s.evaluate("distance, fresh = distance + 1, 5 speed = speed * fresh");
  await s.ask("continue");
  await s.ends();
  assert.equal(s.output.stdout, "1315\n");
});

test("a file's locals are seen from a function that does not use them", async (t) => {
  for (const args of [["--headless"], ["--headless", "--watch"]]) {
    const s = new Session(t, { "main.lua": `
      local lives = 3
      function love.update()
        local misplaced = late -- @update
      end
      local late = 1
      function love.quit() print(lives, late) end` });
    await s.start([{ at: "update", condition: "lives == 3" }], { args });
    await s.stops("breakpoint", "update");
    assert.equal(await s.evaluate("late"), "nil");
    await s.evaluate("lives = 9");
    await s.ask("continue");
    assert.equal((await s.ask("evaluate", { expression: "lives + late" })).result, "10");
    await s.ask("terminate");
    await s.ends();
    assert.equal(s.output.stdout, "9\t1\n");
  }
});

test("no expression harms the game", async (t) => {
  const s = await stopped(t);
  assert.equal(await s.evaluate("move(2) > 2, ..."), 'true, "extra", nil');
  for (const [expression, problem, context] of [
    ["hero.absent", /^Error: /],
    ["nothing()", /^Error: attempt to call global 'nothing'/],
    ["speed = 2", /expected/, "hover"],
    ["while true do end", /It was stopped after 3 seconds/],
    ["local function f() return 1 + f() end f()", /stack overflow/],
  ]) {
    await assert.rejects(s.evaluate(expression, 0, context), problem);
  }
  await s.evaluate("coroutine.yield()");
  await assert.rejects(s.ask("variables", { variablesReference: 999 }), /That value is gone/);
  await assert.rejects(s.ask("scopes", { frameId: 99 }), /There is no such frame/);
  await s.ask("continue");
  await s.ends();
  assert.equal(s.output.stdout, "10.3\n");
});
