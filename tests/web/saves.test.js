// Saves, as a game sees them. storage.test.js has the cases of the storage itself.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab, newVisitor } from "./common/browser.js";
import { Studio } from "./common/studio.js";

/** Counts its starts. */
const GAME = `
  local files = love.filesystem
  local count = (tonumber(files.read("달/count") or "") or 0) + 1
  files.createDirectory("달")
  local isSaved, problem = files.write("달/count", count)
  print("start " .. count .. (isSaved and "" or " failed: " .. problem))`;

/** Opens the site in a new tab, and closes that as soon as the game has written. */
async function visit(visitor, url) {
  const tab = await Tab.open(visitor, url);
  const line = await tab.line("start");
  await tab.page.close();
  return line;
}

test("they outlast a reload, a closed tab, and a new version at a new address", async (t) => {
  const [studio, visitor] = [await Studio.open(t), await newVisitor(t)];
  studio.writeGame(GAME);
  const url = studio.pack({ site: "1001" });
  const tab = await Tab.open(visitor, url);
  assert.equal(await tab.line("start"), "1");
  await tab.page.reload();
  assert.equal(await tab.line("start"), "2");
  await tab.page.close();
  assert.equal(await visit(visitor, url), "3");
  studio.writeGame(`${GAME} -- Mended`, "t.identity = 'test' t.releases = { version = '2' }");
  assert.equal(await visit(visitor, studio.pack({ site: "1002" })), "4");
});

test("two games on one origin do not share them", async (t) => {
  const [studio, visitor] = [await Studio.open(t), await newVisitor(t)];
  const titled = (title) => `t.identity, t.window.title = 'same', '${title}'`;
  const urls = [titled("Moon"), titled("Sun"), "", ""].map((conf, index) => {
    studio.writeGame(GAME, conf);
    return studio.pack({ site: `site${index}` });
  });
  for (const count of ["1", "2"]) {
    for (const url of urls) assert.equal(await visit(visitor, url), count, url);
  }
});

test("files that are appended to, left open or removed are as the game left them", async (t) => {
  const [studio, visitor] = [await Studio.open(t), await newVisitor(t)];
  studio.writeGame(`
    local files = love.filesystem
    local found = {}
    for _, name in ipairs({ "log", "open", "gone", "quit", "large" }) do
      found[#found + 1] = tostring((files.getInfo(name) or {}).size)
    end
    files.append("log", "a")
    files.write("gone", "a")
    files.remove("gone")
    files.write("large", ("a"):rep(1000000))
    open = files.newFile("open", "w")
    open:write("abc")
    open:flush()
    function love.quit() files.write("quit", "ab") end
    function love.draw() print("start " .. table.concat(found, " ")) love.draw = nil end`);
  const tab = await Tab.open(visitor, studio.pack());
  for (const sizes of ["nil nil nil nil nil", "1 3 nil 2 1000000", "2 3 nil 2 1000000"]) {
    assert.equal(await tab.line("start"), sizes);
    await tab.page.reload();
  }
});

test("when storage is full, write fails and the older save stays", async (t) => {
  const [studio, visitor] = [await Studio.open(t), await newVisitor(t)];
  studio.writeGame(GAME);
  const url = studio.pack();
  assert.equal(await visit(visitor, url), "1");
  const tab = new Tab(await visitor.newPage());
  await tab.page.addInitScript(() => {
    navigator.storage.estimate = async () => ({ quota: 1000, usage: 1000 });
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await tab.page.goto(url);
  assert.match(await tab.line("start"), /^2 failed: ./);
  await tab.page.close();
  assert.equal(await visit(visitor, url), "2");
});

test("when storage is blocked, the game plays and write fails", async (t) => {
  const [studio, visitor] = [await Studio.open(t), await newVisitor(t)];
  studio.writeGame(`${GAME} function love.draw() love.graphics.clear(0, 1, 0) end`);
  // Such a frame has no origin, so it may read only what any site may.
  studio.headers = { "Access-Control-Allow-Origin": "*" };
  studio.write("index.html", `<iframe sandbox="allow-scripts" src="${studio.pack()}"></iframe>`);
  const tab = await Tab.open(visitor, studio.url("/"));
  assert.match(await tab.line("start"), /^1 failed: ./);
  await tab.shows([150, 75, [0, 255, 0]]);
});
