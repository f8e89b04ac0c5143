// `runtime serve` with a real page. tests/executable has what it answers to each request.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";

import { Tab, newVisitor, waitUntil } from "./common/browser.js";
import { RUNTIME, Studio } from "./common/studio.js";

test("the page reloads on save, also past a broken conf.lua, and keeps its saves", async (t) => {
  const studio = await Studio.open(t);
  const game = (version) => `love.filesystem.append("log", "${version}") print("log " .. love.filesystem.read("log"))`;
  studio.writeGame(game(1));
  const server = spawn(RUNTIME, ["serve", studio.path("game"), "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  let output = "";
  server.stdout.on("data", (text) => (output += text));
  const url = await waitUntil("the address", () => /http:.*\/$/m.exec(output)?.[0]);
  const tab = await Tab.open(await newVisitor(t), url);
  assert.equal(await tab.line("log"), "1");

  studio.write("game/main.lua", game(2));
  assert.equal(await tab.line("log"), "12");

  studio.write("game/conf.lua", "error('<b>oops')");
  await tab.page.getByText("conf.lua:1: <b>oops").waitFor();
  studio.writeGame(game(3));
  assert.equal(await tab.line("log"), "123");
});
