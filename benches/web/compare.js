// Times the scenes of benches/game in Chromium, on love.js and on the web player, in turn, and prints the ratios.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const { chromium } = createRequire(new URL("../../web/package.json", import.meta.url))("playwright-core");

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    "love-js": { type: "string", default: "love.js" },
    ours: { type: "string", default: fileURLToPath(new URL("../../target/release/runtime", import.meta.url)) },
    game: { type: "string", default: fileURLToPath(new URL("../game", import.meta.url)) },
    chromium: { type: "string", default: process.env.CHROMIUM ?? "/usr/bin/chromium" },
    seconds: { type: "string", default: "0.5" },
    runs: { type: "string", default: "15" },
  },
});

/** The browser takes every call of WebGL and draws nothing, like a GPU that is never the bottleneck. */
const FLAGS = ["--use-angle=gl-egl", "--ignore-gpu-blocklist", "--disable-gl-drawing-for-tests"];
const WARM_UP_FRAMES = 30;
const LAST_FRAME_MS = 50;
const PATIENCE_MS = 90_000;
const LEFT_OUT_OF_MEAN = ["physics"];

/** @param {string} scene */
const mainOf = (scene) => `
  local play
  function love.load() play = require("scenes.${scene}")(1) end
  function love.draw() play() print("frame") end
  function love.timer.sleep() end
  function love.errorhandler(message) print("failed " .. message) end`;

/** Runs in the page. It counts frames, and holds them back while the other page is timed. */
function watchFrames() {
  const request = requestAnimationFrame;
  /** @type {FrameRequestCallback[]} */
  const held = [];
  const page = Object.assign(globalThis, {
    frameCount: 0,
    failure: "",
    isHeld: false,
    requestAnimationFrame: (/** @type {FrameRequestCallback} */ frame) =>
      page.isHeld ? held.push(frame) : request(frame),
    release() {
      page.isHeld = false;
      held.splice(0).forEach((frame) => request(frame));
    },
  });
  console.log = (line) => {
    if (line === "frame") page.frameCount++;
    else if (line.startsWith("failed ")) page.failure = line;
  };
}

/**
 * Warms a page up. Returns a function that lets it play for a while, and gives a frame's processor time in
 * milliseconds: in the engine with its calls of WebGL, and in all of the page's thread.
 * @param {any} page
 * @param {string} url
 */
async function prepare(page, url) {
  await page.addInitScript(watchFrames);
  const tools = await page.context().newCDPSession(page);
  await page.goto(url);
  await page.waitForFunction(`frameCount > ${WARM_UP_FRAMES} || failure`, null, { timeout: PATIENCE_MS, polling: 200 });
  const failure = await page.evaluate("failure");
  if (failure) throw new Error(failure);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const play = async (/** @type {number} */ milliseconds) => {
    await page.evaluate("release()");
    await sleep(milliseconds);
    await page.evaluate("isHeld = true");
    await sleep(LAST_FRAME_MS);
    const frames = await page.evaluate("frameCount");
    const seconds = Object.fromEntries((await tools.send("Performance.getMetrics")).metrics.map(Object.values));
    return [frames, seconds.ScriptDuration * 1000, seconds.ThreadTime * 1000];
  };
  // The browser optimises the engine's code meanwhile.
  let last = await play(2000);
  return async () => {
    const before = last;
    last = await play(Number(options.seconds) * 1000);
    return [1, 2].map((kind) => (last[kind] - before[kind]) / (last[0] - before[0]));
  };
}

/**
 * Writes the sites `ours` and `theirs` into `folder`.
 * @param {string} scene
 * @param {string} folder
 */
function pack(scene, folder) {
  const run = (/** @type {string} */ program, /** @type {string[]} */ ...words) =>
    execFileSync(program, words, { cwd: folder, stdio: "pipe" });
  writeFileSync(join(folder, "game/main.lua"), mainOf(scene));
  writeFileSync(join(folder, "game/conf.lua"), "function love.conf(t) t.identity = 'bench' end");
  run(options.ours, "pack", "game", "-o", "game.love");
  run(options.ours, "pack", "game", "--target", "web", "-o", "ours/");
  run(options["love-js"], "--compatibility", "--title", "bench", "--memory", String(256 << 20), "game.love", "theirs");
}

/**
 * @param {string} name
 * @param {string[]} cells
 */
const printRow = (name, cells) => console.log(name.padEnd(12), ...cells.map((cell) => cell.padStart(11)));
const median = (/** @type {number[]} */ times) => times.toSorted((a, b) => a - b)[times.length >> 1];

const folder = mkdtempSync(join(tmpdir(), "bench-web-"));
const server = createServer((request, response) => {
  const path = new URL(request.url ?? "", "http://localhost").pathname;
  try {
    const bytes = readFileSync(join(folder, path));
    response.writeHead(200, path.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {}).end(bytes);
  } catch {
    response.writeHead(404).end();
  }
});
await once(server.listen(0, "127.0.0.1"), "listening");
const base = `http://127.0.0.1:${/** @type {any} */ (server.address()).port}`;
const browser = await chromium.launch({ executablePath: options.chromium, args: FLAGS });
try {
  cpSync(options.game, join(folder, "game"), { recursive: true });
  const all = readdirSync(join(folder, "game/scenes")).map((name) => name.replace(".lua", ""));
  /** @type {number[][]} */
  const ratios = [];
  const columns = ["love.js ms", "runtime ms", "speed-up"];
  printRow("", ["engine", "", "", "thread"]);
  printRow("scene", [...columns, ...columns]);
  for (const scene of positionals.length ? positionals : all.filter((name) => name !== "startup")) {
    pack(scene, folder);
    /** @type {number[][][]} */
    const times = [[], []];
    const measures = [];
    try {
      for (const site of ["theirs", "ours"]) {
        const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
        measures.push(await prepare(page, `${base}/${site}/index.html`));
      }
      // A machine's speed drifts, so the two take short turns.
      for (let run = 0; run < Number(options.runs); run++) {
        for (const [index, measure] of measures.entries()) times[index].push(await measure());
      }
    } catch (error) {
      console.log(`${scene.padEnd(16)} ${measures.length ? "the runtime" : "love.js"} cannot run it: ${error}`);
      if (measures.length) process.exitCode = 1;
      continue;
    } finally {
      for (const context of browser.contexts()) await context.close();
    }
    const costs = [0, 1].map((kind) => times.map((runs) => median(runs.map((run) => run[kind]))));
    if (!LEFT_OUT_OF_MEAN.includes(scene)) ratios.push(costs.map(([theirs, ours]) => theirs / ours));
    printRow(scene, costs.flatMap(([theirs, ours]) => [theirs, ours, theirs / ours]).map((cell) => cell.toFixed(2)));
  }
  const mean = (/** @type {number} */ kind) =>
    Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio[kind]), 0) / ratios.length).toFixed(2);
  printRow(`mean of ${ratios.length}`, ["", "", mean(0), "", "", mean(1)]);
} finally {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
}
