// A scratch folder in which a test writes games and packs them, and a plain server for what comes out.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { PATIENCE } from "./browser.js";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
export const RUNTIME = process.env.RUNTIME || join(REPOSITORY, "target/quick/runtime");

const scratch = mkdtempSync(join(tmpdir(), "runtime-web-"));
after(() => rmSync(scratch, { recursive: true, force: true }));

export class Studio {
  /** The paths that the server has been asked for. */
  requests = [];
  /** The server adds these to each answer. */
  headers = {};
  /** A test may send a file in its own way. */
  send = (path, bytes, response) => response.end(bytes);
  #folder = mkdtempSync(join(scratch, "studio "));
  #server = createServer((request, response) => this.#answer(request, response));

  static async open(t) {
    const studio = new Studio();
    await once(studio.#server.listen(0, "127.0.0.1"), "listening");
    t.after(() => studio.#server.close().closeAllConnections());
    return studio;
  }

  path(name) {
    return join(this.#folder, name);
  }

  /** `localhost` is another site to the browser than the usual `127.0.0.1`. */
  url(path, host = "127.0.0.1") {
    return new URL(path, `http://${host}:${this.#server.address().port}`).href;
  }

  read(name) {
    return readFileSync(this.path(name));
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  /** Writes the folder `game`. `conf` is the body of `love.conf`. */
  writeGame(main, conf = "t.identity = 'test'") {
    this.write("game/main.lua", main);
    this.write("game/conf.lua", `function love.conf(t) ${conf} end`);
  }

  /** Returns the site's address. */
  pack({ game = "game", site = "site", page } = {}) {
    if (page) this.write("page.html", page);
    const command = ["pack", game, "--target", "web", "-o", `${site}/`, ...(page ? ["--page", "page.html"] : [])];
    execFileSync(RUNTIME, command, { cwd: this.#folder, stdio: "pipe", timeout: PATIENCE });
    return this.url(`${site}/`);
  }

  /** Like the plainest of servers, it knows no type but HTML. */
  #answer(request, response) {
    const path = decodeURIComponent(new URL(request.url, this.url("/")).pathname).replace(/\/$/, "/index.html");
    this.requests.push(path);
    let bytes;
    try {
      bytes = this.read(path);
    } catch {
      return response.writeHead(404).end();
    }
    response.setHeader("Content-Type", path.endsWith(".html") ? "text/html" : "text/plain");
    for (const [name, value] of Object.entries(this.headers)) response.setHeader(name, value);
    this.send(path, bytes, response);
  }
}
