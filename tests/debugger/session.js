// Debugs a game that a test writes, with the client that Visual Studio Code's team tests adapters with.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";

const require = createRequire(new URL("../../web/", import.meta.url));
const { DebugClient } = require("@vscode/debugadapter-testsupport");

export const RUNTIME = path.resolve(process.env.RUNTIME ?? "target/quick/runtime");
const NO_WINDOW = "function love.conf(t) t.window, t.modules.graphics, t.modules.audio = false, false, false end";
// Only a failing test waits this long, even on a busy machine.
const PATIENCE = 120_000;

export class Session {
  output = { stdout: "", stderr: "", console: "" };
  #events = [];

  /** A line of a file that ends in `-- @name` can be referred to by that name. */
  constructor(test, files) {
    this.home = fs.mkdtempSync(path.join(os.tmpdir(), "debugger "));
    this.game = path.join(this.home, "게임");
    const others = Object.entries(process.env).filter(([name]) => !name.startsWith("XDG_"));
    this.env = { ...Object.fromEntries(others), HOME: this.home, XDG_RUNTIME_DIR: this.home, ALSOFT_DRIVERS: "null" };
    for (const [name, text] of Object.entries(files ? { "conf.lua": NO_WINDOW, ...files } : {})) this.write(name, text);
    test.after(async () => {
      await this.client?.stop();
      fs.rmSync(this.home, { recursive: true });
    });
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(path.join(this.game, name)), { recursive: true });
    fs.writeFileSync(path.join(this.game, name), text);
  }

  run(...words) {
    return execFileSync(RUNTIME, words, { cwd: this.home, env: this.env, timeout: PATIENCE, encoding: "utf8" });
  }

  line(mark, file = "main.lua") {
    const lines = fs.readFileSync(path.join(this.game, file), "utf8").split(/\r?\n/);
    return lines.findIndex((line) => line.endsWith(`@${mark}`)) + 1 || assert.fail(`${file} has no @${mark}`);
  }

  async connect(initialization) {
    this.client = new DebugClient(RUNTIME, "dap", "runtime", { cwd: this.home, env: this.env });
    this.client.defaultTimeout = PATIENCE;
    this.client.on("output", ({ body }) => (this.output[body.category] += body.output));
    for (const name of ["stopped", "exited", "terminated"]) this.client.on(name, (event) => this.#events.push(event));
    await this.client.start();
    await Promise.all([this.client.waitForEvent("initialized"), this.client.initializeRequest(initialization)]);
  }

  /** Each breakpoint is a mark, a line, or an object with one of those under `at`. */
  async start(breakpoints = [], launch = {}) {
    if (!this.client) await this.connect();
    await this.client.launchRequest({ program: this.game, args: ["--headless"], ...launch });
    if (breakpoints.length) await this.breakAt(breakpoints);
    await this.client.configurationDoneRequest();
  }

  async breakAt(list, file = "main.lua") {
    const breakpoints = list.map((given) => {
      const { at, ...rest } = typeof given === "object" ? given : { at: given };
      return { line: typeof at === "number" ? at : this.line(at, file), ...rest };
    });
    const source = { path: path.join(this.game, file) };
    return (await this.client.setBreakpointsRequest({ source, breakpoints })).body.breakpoints;
  }

  async until(what, holds) {
    for (const deadline = Date.now() + PATIENCE; !holds(); await new Promise((go) => setTimeout(go, 2))) {
      assert.ok(Date.now() < deadline, `gave up waiting for ${what}: ${JSON.stringify(this.output)}`);
    }
  }

  async event(name) {
    await this.until(name, () => this.#events.length);
    const event = this.#events.shift();
    assert.equal(event.event, name, JSON.stringify([event, this.output]));
    return event.body;
  }

  /** Waits for a stop, and checks its reason and its place. */
  async stops(reason, mark, file = "main.lua") {
    const event = await this.event("stopped");
    this.frames = (await this.ask("stackTrace")).stackFrames;
    assert.equal(event.reason, reason, JSON.stringify([event, this.output]));
    const { source, line } = this.frames[0] ?? {};
    if (mark) assert.deepEqual([source.path, line], [path.join(this.game, file), this.line(mark, file)], mark);
    return event;
  }

  async ends(code = 0) {
    assert.equal((await this.event("exited")).exitCode, code, JSON.stringify(this.output));
    await this.event("terminated");
    assert.doesNotMatch(this.output.stderr, /Internal error/);
  }

  async ask(command, more) {
    return (await this.client.send(command, { threadId: 1, ...more })).body;
  }

  async step(command, mark, file) {
    await this.ask(command);
    await this.stops("step", mark, file);
  }

  async evaluate(expression, frame = 0, context = "repl") {
    return (await this.ask("evaluate", { expression, context, frameId: this.frames?.[frame].id })).result;
  }

  async scope(name, frame = 0) {
    const { scopes } = await this.ask("scopes", { frameId: this.frames[frame].id });
    return scopes.find((scope) => scope.name === name);
  }

  async unfold({ variablesReference }) {
    const { variables } = await this.ask("variables", { variablesReference });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  async shown(parent) {
    return Object.values(await this.unfold(parent)).map(({ name, value }) => `${name}: ${value}`);
  }
}
