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
    seconds: { type: "string", default: "3" },
    runs: { type: "string", default: "1" },
  },
});

/** The browser takes every call of WebGL and draws nothing, like a GPU that is never the bottleneck. */
const FLAGS = ["--use-angle=gl-egl", "--ignore-gpu-blocklist", "--disable-gl-drawing-for-tests"];
const WARM_UP_FRAMES = 30;
const PATIENCE_MS = 90_000;
const LEFT_OUT_OF_MEAN = ["physics"];

/** @param {string} scene */
const mainOf = (scene) => `
  local play
  function love.load() play = require("scenes.${scene}")(1) end
  function love.draw() play() print("frame") end
  function love.timer.sleep() end
  function love.errorhandler(message) print("failed " .. message) end`;

/** Runs in the page. */
function countFrames() {
  const counts = Object.assign(globalThis, { frameCount: 0, failure: "" });
  console.log = (line) => {
    if (line === "frame") counts.frameCount++;
    else if (line.startsWith("failed ")) counts.failure = line;
  };
}

/**
 * A frame's processor time in milliseconds: in the engine with its calls of WebGL, and in all of the page's thread.
 * @param {any} browser
 * @param {string} url
 */
async function measure(browser, url) {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
  try {
    await page.addInitScript(countFrames);
    const tools = await page.context().newCDPSession(page);
    await page.goto(url);
    const waiting = { timeout: PATIENCE_MS, polling: 200 };
    await page.waitForFunction(`frameCount > ${WARM_UP_FRAMES} || failure`, null, waiting);
    const failure = await page.evaluate("failure");
    if (failure) throw new Error(failure);
    // The browser optimises the engine's code meanwhile.
    await sleep(2000);
    await tools.send("Performance.enable", { timeDomain: "threadTicks" });
    const read = async () => {
      const [frames, report] = await Promise.all([page.evaluate("frameCount"), tools.send("Performance.getMetrics")]);
      const seconds = Object.fromEntries(report.metrics.map(Object.values));
      return [frames, seconds.ScriptDuration * 1000, seconds.ThreadTime * 1000];
    };
    const before = await read();
    await sleep(Number(options.seconds) * 1000);
    const after = await read();
    return [1, 2].map((kind) => (after[kind] - before[kind]) / (after[0] - before[0]));
  } finally {
    await page.close();
  }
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
    try {
      for (let run = 0; run < Number(options.runs); run++) {
        for (const [index, site] of ["theirs", "ours"].entries()) {
          times[index].push(await measure(browser, `${base}/${site}/index.html`));
        }
      }
    } catch (error) {
      console.log(`${scene.padEnd(16)} ${times[0].length ? "the runtime" : "love.js"} cannot run it: ${error}`);
      if (times[0].length) process.exitCode = 1;
      continue;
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
