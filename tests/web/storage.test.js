// web/saves.js by itself. saves.test.js goes through a game.
/* global saves, losses, bytes, listed, storage */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { newVisitor, requireTool, startBrowser, waitUntil } from "./common/browser.js";
import { REPOSITORY, Studio } from "./common/studio.js";

/** More than the journal takes. */
const LARGE = 6 << 20;
const entryPoints = [join(REPOSITORY, "web/saves.js")];
const [script] = requireTool("esbuild").buildSync({ entryPoints, bundle: true, globalName: "storage", write: false })
  .outputFiles;

async function blankPage(t) {
  const studio = await Studio.open(t);
  studio.write("index.html", `<!DOCTYPE html><script>${script.text}</script>`);
  return studio;
}

/** A new tab, with `saves` open in it. `before` runs in there first. */
async function openTab(visitor, studio, { key = "moon", before = () => {} } = {}) {
  const page = await visitor.newPage();
  await page.goto(studio.url("/"));
  await page.evaluate(before);
  await page.evaluate(async (key) => {
    globalThis.losses = [];
    globalThis.saves = await storage.openSaves(key, (message) => losses.push(message));
    // A text, or that many bytes which no browser can compress.
    globalThis.bytes = (content) => {
      if (typeof content === "string") return new TextEncoder().encode(content);
      return new Uint8Array(content).map(() => Math.random() * 256);
    };
    const show = (data) => data && (data.length > 100 ? data.length : new TextDecoder().decode(data));
    globalThis.listed = () => Object.fromEntries([...saves.entries()].map(({ path, data }) => [path, show(data)]));
  }, key);
  return page;
}

const put = (page, path, content) => page.evaluate((both) => saves.put(both[0], 1, bytes(both[1])), [path, content]);
const list = (page) => page.evaluate(() => listed());
const drained = (page) => waitUntil("an empty journal", () => page.evaluate(() => localStorage.length === 0));
const holdsTab = (page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
/** A transaction that reads begins after those that write have ended. */
const stored = async (visitor, studio, options) => list(await openTab(visitor, studio, options));

function stallDatabase() {
  IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ put() {}, delete() {} }), commit() {} });
}

function fillJournal() {
  for (let size = 1 << 22, count = 0; size >= 1; ) {
    try {
      localStorage.setItem(`${count++}`, "x".repeat(size));
    } catch {
      size >>= 1;
    }
  }
}

/** To be called before the first write, since the browser remembers for a while that it has had room. */
async function limitDatabase(visitor, studio, quotaSize) {
  const session = await visitor.newCDPSession(await visitor.newPage());
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(studio.url("/")).origin, quotaSize });
}

test("every byte, time and folder comes back, from the journal and from the database", async (t) => {
  const [studio, visitor] = [await blankPage(t), await newVisitor(t)];
  const first = await openTab(visitor, studio);
  await first.evaluate(stallDatabase);
  await first.evaluate(() => {
    const memory = Uint8Array.from({ length: 300 }, (_, index) => index);
    saves.put("달/a, b:c", 1234.5, memory.subarray(0, 256));
    saves.put("달", 7, null);
    saves.put("empty", 8, new Uint8Array());
    saves.put("gone", 9, memory);
    saves.remove("gone");
    memory.fill(0);
  });
  await first.close();
  for (const journalled of [4, 0]) {
    const before = () => void (globalThis.found = localStorage.length);
    const page = await openTab(visitor, studio, { before });
    assert.equal(await page.evaluate("found"), journalled);
    const entries = await page.evaluate(() => saves.entries().map((e) => [e.path, e.modified, e.data && [...e.data]]));
    assert.deepEqual(entries, [["empty", 8, []], ["달", 7, null], ["달/a, b:c", 1234.5, [...Array(256).keys()]]]);
  }
});

test("a write outlasts its tab and its browser", async (t) => {
  const studio = await blankPage(t);
  const first = await startBrowser(t, studio.path("profile"));
  const page = await openTab(first, studio);
  await put(page, "large", LARGE);
  await waitUntil("the large file", async () => !(await holdsTab(page)));
  await put(page, "small", "level 3");
  await page.close();
  assert.deepEqual(await stored(first, studio), { large: LARGE, small: "level 3" });
  await first.close();
  const second = await startBrowser(t, studio.path("profile"));
  assert.deepEqual(await stored(second, studio), { large: LARGE, small: "level 3" });
});

test("the browser asks before it leaves only while a write is in neither place", async (t) => {
  const page = await openTab(await newVisitor(t), await blankPage(t));
  await page.evaluate(stallDatabase);
  await put(page, "small", "level 3");
  assert.equal(await holdsTab(page), false);
  await put(page, "large", LARGE);
  assert.equal(await holdsTab(page), true);
});

test("the last write holds, whichever way each has gone", async (t) => {
  const [studio, visitor] = [await blankPage(t), await newVisitor(t)];
  const page = await openTab(visitor, studio);
  await page.evaluate((large) => {
    for (let count = 0; count <= 500; count++) saves.put("often", 1, bytes(`${count}`));
    for (const content of ["small", large]) saves.put("grown", 1, bytes(content));
    for (const content of [large, "small"]) saves.put("shrunk", 1, bytes(content));
    saves.put("gone", 1, bytes(large));
    saves.remove("gone");
  }, LARGE);
  await drained(page);
  assert.deepEqual(await stored(visitor, studio), { often: "500", grown: LARGE, shrunk: "small" });
});

test("games keep apart, and two tabs of one keep each other's files", async (t) => {
  const [studio, visitor] = [await blankPage(t), await newVisitor(t)];
  const [one, two] = [await openTab(visitor, studio), await openTab(visitor, studio)];
  const other = await openTab(visitor, studio, { key: "moon:x" });
  await other.evaluate(stallDatabase);
  await put(other, "both", "other");
  for (const [page, name] of [[one, "one"], [two, "two"]]) {
    await put(page, name, name);
    await put(page, "both", name);
  }
  assert.deepEqual(await stored(visitor, studio), { one: "one", two: "two", both: "two" });
  assert.deepEqual(await stored(visitor, studio, { key: "moon:x" }), { both: "other" });
});

test("with a full journal, writes go to the database", async (t) => {
  const [studio, visitor] = [await blankPage(t), await newVisitor(t)];
  const page = await openTab(visitor, studio, { before: fillJournal });
  await put(page, "kept", "yes");
  await put(page, "gone", "no");
  await page.evaluate(() => saves.remove("gone"));
  await page.close();
  assert.deepEqual(await stored(visitor, studio), { kept: "yes" });
});

test("a write that the estimate has no room for fails at once, and the old content stays", async (t) => {
  const [studio, visitor] = [await blankPage(t), await newVisitor(t)];
  const before = () => void (navigator.storage.estimate = async () => ({ quota: 1 << 20, usage: 0 }));
  const page = await openTab(visitor, studio, { before });
  await put(page, "save", "old");
  await assert.rejects(put(page, "save", LARGE), /storage for this page is full/);
  assert.deepEqual([await list(page), await stored(visitor, studio)], [{ save: "old" }, { save: "old" }]);
});

test("when both places are full at the start, the first write fails", async (t) => {
  for (const quota of [1, 20_000]) {
    const [studio, visitor] = [await blankPage(t), await newVisitor(t)];
    await limitDatabase(visitor, studio, quota);
    const page = await openTab(visitor, studio, { before: fillJournal });
    await assert.rejects(put(page, "save", 30_000), /storage for this page is full/, `${quota}`);
  }
});

test("a write that the database refuses later is reported, and the next one fails", async (t) => {
  const [studio, visitor] = [await blankPage(t), await newVisitor(t)];
  await limitDatabase(visitor, studio, 1 << 20);
  const before = () => void (navigator.storage.estimate = async () => ({ quota: 1e12, usage: 0 }));
  const page = await openTab(visitor, studio, { before });
  await put(page, "save", "old");
  await put(page, "save", LARGE);
  assert.match(await waitUntil("the loss", () => page.evaluate(() => losses[0])), /could not save save: .* is full/);
  await assert.rejects(put(page, "save", LARGE), /is full/);
  await put(page, "journalled", 2 << 20);
  assert.deepEqual(await stored(visitor, studio), { save: "old", journalled: 2 << 20 });
  assert.deepEqual(await stored(visitor, studio), { save: "old", journalled: 2 << 20 });
});

test("without a database, the journal keeps what fits", async (t) => {
  const [studio, visitor] = [await blankPage(t), await newVisitor(t)];
  const before = () => void Object.defineProperty(globalThis, "indexedDB", { value: undefined });
  const page = await openTab(visitor, studio, { before });
  await put(page, "small", "yes");
  await assert.rejects(put(page, "large", LARGE), /is full/);
  assert.deepEqual(await stored(visitor, studio, { before }), { small: "yes" });
});

test("saves of format 1 open", async (t) => {
  const [studio, visitor] = [await blankPage(t), await newVisitor(t)];
  const before = () => new Promise((resolve) => {
    const request = indexedDB.open("runtime-saves:moon", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("files", { keyPath: "path" });
      for (const path of ["kept", "replaced", "removed"]) {
        store.put({ path, modified: 1, data: Uint8Array.of(100, 98), order: 5 });
      }
    };
    request.onsuccess = () => resolve(request.result.close());
    localStorage.setItem("runtime-saves:1:moon:kept", "4,1,file,older");
    localStorage.setItem("runtime-saves:1:moon:replaced", "6,1,file,newer");
    localStorage.setItem("runtime-saves:1:moon:removed", "6,0,removal,");
    localStorage.setItem("runtime-saves:1:moon:folder", "6,1,folder,");
    localStorage.setItem("runtime-saves:1:moon:damaged", "?");
  });
  assert.deepEqual(await stored(visitor, studio, { before }), { kept: "db", replaced: "newer", folder: null });
});

test("saves of a later format are not written over", async (t) => {
  const [studio, visitor] = [await blankPage(t), await newVisitor(t)];
  const before = () => new Promise((resolve) => {
    indexedDB.open("runtime-saves:moon", 2).onsuccess = ({ target }) => resolve(target.result.close());
  });
  const page = await openTab(visitor, studio, { before });
  await assert.rejects(put(page, "save", "new"), /a later version of the game has written them/);
  assert.match(await page.evaluate(() => losses.join()), /The game cannot save/);
});
