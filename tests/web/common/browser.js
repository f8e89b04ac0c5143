// Chromium, with WebGL 2 in software.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

/** Loads one of the packages of web/package.json. */
export const requireTool = createRequire(new URL("../../../web/package.json", import.meta.url));
const { chromium } = requireTool("playwright-core");

/** Only a failing test waits this long, even on a busy machine. */
export const PATIENCE = 120_000;

const OPTIONS = {
  executablePath: process.env.CHROMIUM || findOnPath("chromium"),
  // Through Mesa, which has drawn the pictures that the suites expect.
  args: ["--use-angle=gl-egl", "--ignore-gpu-blocklist", "--disable-quic"],
};
const VIEWPORT = { width: 800, height: 600 };

function findOnPath(name) {
  const path = process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);
  if (!path) throw new Error(`There is no ${name} on the PATH. Install it, or set CHROMIUM to a browser's path.`);
  return path;
}

let browser;
after(async () => (await browser)?.close());

/** A visitor with no cache and no saves, who leaves when the test ends. */
export async function newVisitor(t, options = {}) {
  browser ??= chromium.launch(OPTIONS);
  const context = await (await browser).newContext({ viewport: VIEWPORT, ...options });
  context.setDefaultTimeout(PATIENCE);
  t.after(() => context.close());
  return context;
}

/** A browser of its own, which keeps its cache and its saves in a folder. */
export async function startBrowser(t, profile) {
  const context = await chromium.launchPersistentContext(profile, { ...OPTIONS, viewport: VIEWPORT });
  context.setDefaultTimeout(PATIENCE);
  t.after(() => context.close());
  return context;
}

/** Returns the first value of `look` that is not false. `what` may be a function, which is asked at the end. */
export async function waitUntil(what, look) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(20)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${typeof what === "function" ? what() : what}`);
}

/** A page, and what it has written to the console. */
export class Tab {
  lines = [];
  #taken = 0;

  static async open(visitor, url) {
    const tab = new Tab(await visitor.newPage());
    await tab.page.goto(url, { waitUntil: "commit" });
    return tab;
  }

  constructor(page) {
    this.page = page;
    page.on("console", (message) => this.lines.push(message.text()));
    page.on("pageerror", (error) => this.lines.push(`Uncaught ${error.stack}`));
  }

  /** Waits for the next line that starts so, and returns the rest of it. */
  async line(start) {
    const find = () => this.lines.findIndex((line, index) => index >= this.#taken && line.startsWith(start)) + 1;
    this.#taken = await waitUntil(() => `"${start}" after:\n${this.lines.slice(-20).join("\n")}`, find);
    return this.lines[this.#taken - 1].slice(start.length).trim();
  }

  /** Waits until the page tells the player something. */
  alert() {
    return this.page.getByRole("alert").innerText();
  }

  /** The red, green and blue that are on the screen at each of these points. */
  async colors(...points) {
    const picture = (await this.page.screenshot({ scale: "css" })).toString("base64");
    return this.page.evaluate(async ([picture, points]) => {
      const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${picture}`)).blob());
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      context.drawImage(bitmap, 0, 0);
      return points.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data.slice(0, 3)]);
    }, [picture, points]);
  }

  /** Waits for a colour at each point, given as `[x, y, [red, green, blue]]`. */
  async shows(...expected) {
    let found;
    const isNear = (color, index) => color.every((level, part) => Math.abs(level - expected[index][2][part]) <= 3);
    await waitUntil(
      () => `${JSON.stringify(expected)}, and found ${JSON.stringify(found)} after:\n${this.lines.join("\n")}`,
      // A page that has not been painted yet gives no screenshot.
      async () => Array.isArray((found = await this.colors(...expected).catch(String))) && found.every(isNear),
    );
  }
}
