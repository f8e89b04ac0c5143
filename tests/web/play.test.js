// A game in a page: its keys, its sound, its size, and how it fails.
/* global sound */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { Tab, newVisitor, waitUntil } from "./common/browser.js";
import { REPOSITORY, Studio } from "./common/studio.js";

const [BLACK, GREEN, ERROR_SCREEN] = [[0, 0, 0], [0, 255, 0], [41, 43, 64]];
const GAME = `
  function love.draw() love.graphics.clear(0, 1, 0) end
  function love.keypressed(key) print("key " .. key) end
  function love.mousepressed(x, y) print(("click %d,%d"):format(x + 0.5, y + 0.5)) end
  function love.resize(width, height) print(("size %dx%d"):format(width, height)) end`;

async function play(t, main, { conf, page, visitor } = {}) {
  const studio = await Studio.open(t);
  studio.writeGame(main, conf);
  return Tab.open(visitor ?? (await newVisitor(t)), studio.pack({ page }));
}

/** Taps whatever goes to the speakers. `sound.loudness()` is its peak at the moment. */
function listen() {
  const { connect } = AudioNode.prototype;
  let analyser;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) connect.call(this, (analyser ??= new AnalyserNode(this.context)));
    return connect.call(this, target, ...rest);
  };
  const loudness = () => {
    const samples = new Float32Array(2048);
    analyser?.getFloatTimeDomainData(samples);
    return Math.max(...samples);
  };
  globalThis.sound = { loudness, state: () => analyser?.context.state };
}

function setHidden(isHidden) {
  Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

test("an example plays with keys and sound", async (t) => {
  const [studio, visitor] = [await Studio.open(t), await newVisitor(t)];
  await visitor.addInitScript(listen);
  const tab = await Tab.open(visitor, studio.pack({ game: join(REPOSITORY, "examples/platformer") }));
  await tab.page.locator("canvas").waitFor();
  await waitUntil(() => `a sound after:\n${tab.lines.join("\n")}`, async () => {
    for (const key of ["Enter", "Space"]) await tab.page.keyboard.press(key, { delay: 50 });
    return (await tab.page.evaluate(() => sound.loudness())) > 0.01;
  });
  const points = Array.from({ length: 100 }, (_, index) => [40 + (index % 10) * 80, 30 + Math.floor(index / 10) * 60]);
  assert.ok(new Set((await tab.colors(...points)).map(String)).size > 3);
  assert.deepEqual(tab.lines.filter((line) => /error|uncaught/i.test(line)), []);
});

test("a whole game plays, and goes on from its save after a reload", async (t) => {
  const [PANEL, BUTTON, APPLE, GRASS] = [[20, 22, 38], [43, 48, 73], [220, 52, 52], [104, 168, 84]];
  const studio = await Studio.open(t), visitor = await newVisitor(t, { viewport: { width: 960, height: 540 } });
  const tab = await Tab.open(visitor, studio.pack({ game: join(REPOSITORY, "examples/orchard") }));
  const { keyboard, mouse } = tab.page;
  await tab.shows([330, 300, BUTTON], [330, 400, GRASS]);
  await mouse.click(330, 254);
  await tab.shows([496, 208, APPLE]);
  await keyboard.press("Space");
  await tab.shows([600, 500, PANEL]);
  await tab.page.reload();
  // "Continue" makes the menu taller.
  await tab.shows([330, 400, BUTTON]);
  await keyboard.press("Enter");
  await tab.shows([496, 208, APPLE]);
  assert.deepEqual(tab.lines.filter((line) => /error|uncaught/i.test(line)), []);
});

test("sound starts with a key, and pauses while the page is hidden", async (t) => {
  const visitor = await newVisitor(t);
  await visitor.addInitScript(listen);
  const tab = await play(t, `${GAME}
    local tone = love.sound.newSoundData(44100, 44100, 16, 1)
    for index = 0, 44099 do tone:setSample(index, math.sin(index / 44100 * 440 * 2 * math.pi) / 2) end
    source = love.audio.newSource(tone)
    source:setLooping(true)
    source:play()`, { visitor });
  await tab.shows([400, 300, GREEN]);
  await tab.page.keyboard.press("a");
  await waitUntil("the tone", async () => (await tab.page.evaluate(() => sound.loudness())) > 0.2);
  for (const [isHidden, state] of [[true, "suspended"], [false, "running"]]) {
    await tab.page.evaluate(setHidden, isHidden);
    await waitUntil(state, async () => (await tab.page.evaluate(() => sound.state())) === state);
  }
});

test("print goes to the console, and the system is the web", async (t) => {
  const tab = await play(t, `print("system", love.system.getOS(), "달")`);
  assert.equal(await tab.line("system"), "Web\t달");
});

test("an error shows the usual screen", async (t) => {
  const tab = await play(t, `function love.update() error("oops") end`);
  assert.match(await tab.line("Error:"), /main.lua:1: oops/);
  await tab.shows([790, 590, ERROR_SCREEN]);
});

test("in a frame of another site, keys reach the game and scroll nothing", async (t) => {
  const studio = await Studio.open(t);
  studio.writeGame(GAME);
  studio.write("index.html", `<!DOCTYPE html><body style="margin: 0; height: 5000px">
    <iframe src="${studio.pack()}" width="400" height="300" style="border: 0"></iframe>`);
  const tab = await Tab.open(await newVisitor(t), studio.url("/", "localhost"));
  await tab.shows([200, 150, GREEN]);
  await tab.page.mouse.click(200, 150);
  assert.equal(await tab.line("click"), "400,300");
  for (const [key, name] of [["ArrowDown", "down"], ["Space", "space"], ["PageDown", "pagedown"], ["a", "a"]]) {
    await tab.page.keyboard.press(key);
    assert.equal(await tab.line("key"), name);
  }
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
});

test("in a long page, arrows and space scroll nothing", async (t) => {
  const page = `<!DOCTYPE html><body style="height: 5000px"><div id="game"></div><script src="runtime.js"></script>`;
  const tab = await play(t, GAME, { page });
  await tab.shows([400, 300, GREEN]);
  for (const key of ["ArrowDown", "Space", "a"]) {
    await tab.page.keyboard.press(key);
    await tab.line("key");
  }
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
});

test("a game of a fixed size is fitted to the window, and the mouse with it", async (t) => {
  const tab = await play(t, GAME, { conf: "t.window.width, t.window.height = 200, 200" });
  await tab.shows([95, 300, BLACK], [105, 5, GREEN], [695, 595, GREEN], [705, 300, BLACK]);
  await tab.page.setViewportSize({ width: 100, height: 300 });
  await tab.shows([50, 95, BLACK], [5, 105, GREEN], [95, 195, GREEN], [50, 205, BLACK]);
  await tab.page.mouse.click(25, 150);
  assert.equal(await tab.line("click"), "50,100");
});

test("a resizable game takes the window's size", async (t) => {
  const tab = await play(t, GAME, { conf: "t.window.resizable = true" });
  await tab.shows([400, 300, GREEN]);
  await tab.page.setViewportSize({ width: 500, height: 200 });
  await tab.line("size 500x200");
  await tab.shows([2, 2, GREEN], [497, 197, GREEN]);
});

test("a lost context is explained, and the game can be started again", async (t) => {
  const tab = await play(t, GAME);
  await tab.shows([400, 300, GREEN]);
  const canvas = tab.page.locator("canvas");
  await canvas.evaluate((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  assert.match(await tab.alert(), /graphics/);
  await Promise.all([tab.page.waitForEvent("load"), tab.page.getByRole("button", { name: "Start again" }).click()]);
  await tab.shows([400, 300, GREEN]);
});
