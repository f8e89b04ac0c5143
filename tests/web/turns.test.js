// A page has one thread. The game's threads, its waits and a loop that never returns must share it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab, newVisitor } from "./common/browser.js";
import { Studio } from "./common/studio.js";

const GREEN = [400, 300, [0, 255, 0]];

async function play(t, main, { conf, files = {} } = {}) {
  const studio = await Studio.open(t);
  studio.writeGame(main, conf);
  for (const [name, code] of Object.entries(files)) studio.write(`game/${name}`, code);
  return Tab.open(await newVisitor(t), studio.pack());
}

const ENDLESS_LOOP = `while true do
  love.event.pump()
  for name, key in love.event.poll() do
    if name == "keypressed" then print("pressed " .. key) end
    if key == "q" then return end
  end
  love.graphics.clear(0, 1, 0)
  love.graphics.present()
  love.timer.sleep(0.01)
end`;

for (const [where, main] of [
  ["love.run", `function love.run() ${ENDLESS_LOOP} end`],
  ["a coroutine in main.lua", `coroutine.wrap(function() pcall(function() ${ENDLESS_LOOP} end) end)() os.exit(0)`],
  ["an error handler", `function love.errorhandler() ${ENDLESS_LOOP} end function love.update() error("no") end`],
]) {
  test(`a loop that never returns plays in ${where}`, async (t) => {
    const tab = await play(t, main);
    await tab.shows(GREEN);
    await tab.page.keyboard.press("x");
    assert.equal(await tab.line("pressed"), "x");
    await tab.page.keyboard.press("q");
    assert.match(await tab.alert(), /^The game has ended/);
  });
}

test("love.event.wait leaves the page its events", async (t) => {
  const tab = await play(t, `love.graphics.clear(0, 1, 0) love.graphics.present()
    while true do print(love.event.wait()) end`);
  await tab.shows(GREEN);
  await tab.page.keyboard.press("x");
  assert.equal(await tab.line("keypressed"), "x\tx\tfalse");
});

test("frames go on beside threads that compute, poll, sleep and wait", async (t) => {
  const main = `local answers, frames = love.thread.getChannel("answers"), 0
    for _, code in ipairs({ "while true do end", "while true do (...):pop() end", "require('doubler')" }) do
      love.thread.newThread("require('love.timer')\\n" .. code):start(love.thread.newChannel())
    end
    function love.update()
      frames = frames + 1
      if frames == 10 then love.thread.getChannel("questions"):push(21) end
      if answers:peek() then print("answer " .. answers:pop()) end
    end`;
  const doubler = `local question = coroutine.wrap(function() return love.thread.getChannel("questions"):demand() end)()
    love.timer.sleep(0.05)
    love.thread.getChannel("answers"):supply(question * 2)`;
  const tab = await play(t, main, { files: { "doubler.lua": doubler } });
  assert.equal(await tab.line("answer"), "42");
});

test("a wait that nothing could end is an error", async (t) => {
  const tab = await play(t, `function love.threaderror(_, message) print("failed " .. message) end
    love.thread.newThread("string.gsub('a', '.', function() love.thread.newChannel():demand() end)\\n"):start()`);
  assert.match(await tab.line("failed"), /Channel:demand would wait for ever, since threads take turns here/);
});

test("a game restarts, and saves as its tab closes", async (t) => {
  const tab = await play(t, `local runs = love.filesystem.read("runs") or ""
    print("runs " .. #runs)
    function love.quit() love.filesystem.append("runs", "x") end
    function love.keypressed() love.event.quit("restart") end
    function love.draw() love.graphics.clear(0, 1, 0) love.timer.sleep(0.1) end`);
  await tab.shows(GREEN);
  await tab.page.keyboard.press("r");
  await tab.line("runs 1");
  await tab.page.reload();
  assert.equal(await tab.line("runs"), "2");
});

test("os.exit writes out what io has buffered", async (t) => {
  const tab = await play(t, `local old = io.open("score.txt")
    print("found " .. (old and old:read("*a") or "nothing"))
    file = io.open("score.txt", "w")
    file:write("12")
    os.exit(3)`);
  assert.equal(await tab.alert(), "The game has ended with code 3.");
  await tab.line("found nothing");
  await tab.page.reload();
  assert.equal(await tab.line("found"), "12");
});

test("the display has a refresh rate, which games divide by", async (t) => {
  const tab = await play(t, 'print("rate", select(3, love.window.getMode()).refreshrate)');
  assert.equal(await tab.line("rate"), "60");
});

test("what a browser cannot do loads, and says why it fails", async (t) => {
  const tab = await play(t, `local socket, ffi = require("socket"), require("ffi")
    print("socket", select(2, socket.connect("localhost", 1)))
    print("enet", select(2, require("enet").host_create()))
    print("https", select(4, require("https").request("https://localhost:1/")))
    print("library", select(2, pcall(ffi.load, "z")))
    local data = love.data.newByteData("abcd")
    print("pointer", ffi.cast("uint8_t *", data:getFFIPointer())[2], 2LL ^ 40, socket.gettime() > 0)`);
  for (const name of ["socket", "enet", "https"]) assert.match(await tab.line(name), /a browser gives games no socket/);
  assert.match(await tab.line("library"), /browser/);
  assert.equal(await tab.line("pointer"), "99\t1099511627776LL\ttrue");
});
