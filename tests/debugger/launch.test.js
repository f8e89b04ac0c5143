// Starting and ending a game, and debugging it together with the other tools.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { Session } from "./session.js";

test("a new game stops at a breakpoint with its launch file as it is written", async (t) => {
  const s = new Session(t);
  s.run("new", s.game);
  const read = (name) => fs.readFileSync(path.join(s.game, name), "utf8");
  const [launch] = JSON.parse(read(".vscode/launch.json").replaceAll("${workspaceFolder}", s.game)).configurations;
  const extension = JSON.parse(read(".vscode/extensions/runtime-debug/package.json"));
  assert.equal(extension.contributes.debuggers[0].type, launch.type);
  assert.match(read(`.vscode/extensions/runtime-debug/${extension.main}`), /"dap"/);
  await s.start([read("main.lua").split("\n").indexOf("function Play:drawOverlay()") + 2], launch);
  await s.stops("breakpoint");
  const seen = await s.evaluate("love.window.isOpen(), self.score");
  assert.deepEqual([s.frames[0].name, seen], ["drawOverlay", "true, 0"]);
  await s.ask("terminate");
  await s.ends();
});

test("arguments, the folder and the environment reach the game, and all its output the editor", async (t) => {
  const s = new Session(t, { "main.lua": String.raw`
    function love.load(words)
      print(table.concat(words, "|"), os.getenv("HERO"), io.open("main.lua") ~= nil, io.read())
      io.stderr:write("Content-Length: 2\r\n\r\n{}")
      os.execute("echo child")
      io.stdout:setvbuf("full")
      io.write(("é"):rep(1e5), "\nno line end")
    end` });
  const args = ["level 2", "--frames", "1", "--hard", "--headless", "--", "--watch"];
  await s.start([], { program: "main.lua", args, cwd: s.game, env: { HERO: "한" } });
  await s.ends();
  assert.equal(s.output.stdout, `level 2|--hard|--watch\t한\ttrue\tnil\nchild\n${"é".repeat(1e5)}\nno line end`);
  assert.ok(s.output.stderr.endsWith("\nContent-Length: 2\r\n\r\n{}"), s.output.stderr);
});

test("a bad request is refused with its cause", async (t) => {
  const s = new Session(t, { "main.lua": "" });
  await s.connect();
  for (const [launch, problem] of [
    [{ program: undefined }, /"program" must be the path of the game/],
    [{ program: "gaem" }, /There is no game at '.*gaem'/],
    [{ args: "--watch" }, /"args" must be a list of strings/],
    [{ args: ["--frames", "many"] }, /"args": invalid value 'many' for '--frames/],
    [{ args: ["--profile", "out.json"] }, /'--profile <FILE>' cannot be used with the debugger/],
    [{ cwd: "nowhere" }, /"cwd" is '.*nowhere', which is not a folder/],
  ]) {
    await assert.rejects(s.ask("launch", { program: s.game, ...launch }), problem);
  }
  await assert.rejects(s.ask("next"), /No game is being debugged/);
  await assert.rejects(s.ask("attach"), /The debugger has no request 'attach'/);
});

test("stopOnEntry, noDebug and lines that count from 0", async (t) => {
  const files = { "conf.lua": "-- Nothing", "main.lua": "\nos.exit(4) -- @first" };
  const entered = new Session(t, files);
  await entered.connect({ adapterID: "runtime", linesStartAt1: false, pathFormat: "path" });
  await entered.start([], { stopOnEntry: true });
  await entered.stops("entry");
  assert.equal(entered.frames[0].line, entered.line("first") - 1);
  const plain = new Session(t, files);
  await plain.start(["first"], { noDebug: true });
  await plain.ends(4);
});

test("the game's clock leaves out a stop, and breakpoints outlast a restart", async (t) => {
  const s = new Session(t, { "main.lua": `
    function love.update()
      local start = love.timer.getTime()
      local real = require("socket").gettime() -- @stop
      print(love.timer.getTime() - start < (real - since) / 2)
      love.event.quit("restart")
    end` });
  await s.start(["stop"]);
  await s.stops("breakpoint", "stop");
  await s.evaluate("since = require('socket').gettime() love.timer.sleep(2)");
  await s.ask("continue");
  await s.stops("breakpoint", "stop");
  assert.deepEqual([s.output.stdout, await s.evaluate("since")], ["true\n", "nil"]);
});

test("the game ends with the adapter", async (t) => {
  const s = new Session(t, { "main.lua": "print(io.open('/proc/self/stat'):read('*n')) while true do end" });
  await s.start();
  await s.until("the start", () => s.output.stdout.endsWith("\n"));
  const status = `/proc/${Number(s.output.stdout)}/status`;
  process.kill(Number(fs.readFileSync(status, "utf8").match(/PPid:\s*(\d+)/)[1]), "SIGKILL");
  s.client = undefined;
  await s.until("the end", () => !fs.existsSync(status) || /State:\s*Z/.test(fs.readFileSync(status, "utf8")));
});

test("under --watch, breakpoints are met in reloaded code", async (t) => {
  const main = (padding, word) => `local score = 0\n${padding}function love.update()
    score = score + 1
    local word = ${word}
    print(word) -- @print
  end`;
  const s = new Session(t, { "main.lua": main("", '"old"') });
  await s.start(["print"], { args: ["--watch", "--headless"] });
  await s.stops("breakpoint", "print");
  await s.evaluate("score = 1e6");
  s.write("main.lua", main("\n\n\n", '"new"'));
  await s.breakAt([{ at: "print", condition: "word == 'new'" }]);
  await s.ask("continue");
  await s.stops("breakpoint", "print");
  assert.equal(await s.evaluate("score > 1e6"), "true");
  s.write("main.lua", main("\n\n\n", "nothing.x -- @fault"));
  await s.breakAt([]);
  await s.ask("continue");
  await s.stops("exception", "fault");
});

test("a recorded bug can be stepped through, and the replay stays true", async (t) => {
  const s = new Session(t, { "main.lua": `
    local timers, frame = {}, 0
    function love.update(dt)
      frame = frame + 1
      timers[{ name = "t" .. frame }] = love.math.random() -- @add
      local order = "" -- @order
      for timer in pairs(timers) do order = order .. timer.name end
      print(dt, order, love.math.random(#order))
    end` });
  const played = s.run("--headless", "--frames", "30", "--record", "bug.rec", s.game);
  await s.start([{ at: "add", condition: "frame == 20" }], { args: ["--replay", "bug.rec", "--headless"] });
  await s.stops("breakpoint", "add");
  await s.unfold((await s.unfold(await s.scope("Upvalues"))).timers);
  await s.step("next", "order");
  await s.ask("continue");
  await s.ends();
  assert.equal(s.output.stdout, played);
});
