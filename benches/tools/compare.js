// usage: compare.js [--runs N] [GAME [ARGS]...]
// Times Lua under the debugger and in a deterministic run, beside a plain one.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";

import { RUNTIME, Session } from "../../tests/debugger/session.js";

const options = { runs: { type: "string", default: "5" } };
const { values, positionals: game } = parseArgs({ options, allowPositionals: true });
const read = (path) => fs.readFileSync(new URL(path, import.meta.url), "utf8");
const UNREACHED = "print('unreached')";

// A session replaces `os.clock`.
const PRELUDE = `local ffi = require("ffi") ffi.cdef("long clock(void)")
local os = { exit = os.exit, clock = function() return tonumber(ffi.C.clock()) / 1e6 end }`;

/** The scenes, with a line for a breakpoint in each loop. */
function script(path, setup) {
  const scenes = read(path).replaceAll(" do\n", ` do\nif NEVER then\n${UNREACHED}\nend\n`);
  return `${PRELUDE} ${setup}; (function(...) ${scenes.replace(/^--.*/, "")} end)() os.exit(0)`;
}

/** Each way plays a game, and returns what that prints. */
const WAYS = {
  plain: (session, args) => session.run("--headless", ...args, session.game),
  deterministic: (session, args) => session.run("--headless", "--deterministic", ...args, session.game),
  async debugged(session, args, breakpoints) {
    await session.start(breakpoints, { args: ["--headless", ...args] });
    await session.ends();
    return session.output.stdout;
  },
};

async function inSession(files, body) {
  const cleanups = [];
  const result = await body(new Session({ after: (cleanup) => cleanups.push(cleanup) }, files));
  for (const cleanup of cleanups) await cleanup();
  return result;
}

/** Prints the least time of each scene on the second way, over that on the first. */
async function compare(title, ways, play) {
  const least = ways.map(() => ({}));
  for (let run = 0; run < Number(values.runs); run++) {
    for (const [index, way] of ways.entries()) {
      for (const [name, time] of (await play(way)).trim().split("\n").map((line) => line.split(" "))) {
        least[index][name] = Math.min(Number(time), least[index][name] ?? Infinity);
      }
    }
  }
  const ratios = Object.keys(least[0]).map((name) => [name, least[1][name] / least[0][name]]);
  const mean = Math.exp(ratios.reduce((sum, [, ratio]) => sum + Math.log(ratio), 0) / ratios.length);
  console.log(`${title}: mean ${mean.toFixed(2)}`);
  for (const [name, ratio] of ratios) console.log(`  ${name} ${least[0][name]} ms, ${ratio.toFixed(2)}`);
}

function compareScenes(title, way, path, setup = "") {
  const main = script(path, setup);
  const lines = main.split("\n").flatMap((line, index) => (line === UNREACHED ? [index + 1] : []));
  return compare(title, [WAYS.plain, way], (play) => inSession({ "main.lua": main }, (s) => play(s, [], lines)));
}

if (game.length) {
  const [program, ...args] = game;
  // The first statement runs once, and the condition lets it pass.
  const breakpoints = [{ at: 1, condition: "false" }];
  const timed = ["--deterministic", "--frames", "600"];
  const ways = [
    ({ env }) => execFileSync(RUNTIME, ["--headless", ...timed, ...game], { env, stdio: "ignore" }),
    (session) => WAYS.debugged(Object.assign(session, { game: resolve(program) }), [...timed, ...args], breakpoints),
  ];
  await compare("debugger", ways, (play) => inSession(undefined, async (session) => {
    const start = performance.now();
    await play(session);
    return `game ${Math.round(performance.now() - start)}`;
  }));
} else {
  const SCENES = "../../interpreter/benches/scenes.lua";
  await compareScenes("debugger", WAYS.debugged, SCENES);
  await compareScenes("debugger, after jit.off()", WAYS.debugged, SCENES, "jit.off()");
  await compareScenes("deterministic", WAYS.deterministic, SCENES);
  await compareScenes("deterministic, tables", WAYS.deterministic, "tables.lua");
}
