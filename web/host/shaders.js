// Runs shaders.wasm, which is built from shader-compiler/.

const NOT_SUPPORTED = 52;

/**
 * @typedef {object} Compiler
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(length: number) => number} make_room
 * @property {(isVertexStage: boolean) => number} compile
 */

/**
 * @param {WebAssembly.Module | null} module
 * @param {string | URL} url
 */
export function shaderCalls(module, url) {
  /** @type {Compiler | undefined} */
  let compiler;
  return {
    /**
     * Returns the code and the log.
     * @param {string} text
     * @param {boolean} isVertexStage
     */
    compileShader(text, isVertexStage) {
      const running = compiler ?? start((module ??= fetchAtOnce(url)));
      // One that traps is started afresh for the next shader.
      compiler = undefined;
      const source = new TextEncoder().encode(text), room = running.make_room(source.length);
      new Uint8Array(running.memory.buffer).set(source, room);
      const answer = running.compile(isVertexStage), { buffer } = running.memory;
      const [length, codeLength] = new Uint32Array(buffer.slice(answer, answer + 8));
      const log = answer + 8 + codeLength;
      compiler = running;
      return [
        [...new Uint32Array(buffer.slice(answer + 8, log))],
        new TextDecoder().decode(buffer.slice(log, answer + length)),
      ];
    },
  };
}

/**
 * The game is in the middle of a call, and so the page cannot wait in the usual way.
 * @param {string | URL} url
 */
function fetchAtOnce(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  // Such a request gives only text. This has one character for each byte.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`Cannot fetch the shader compiler ${url}: status ${request.status}`);
  return new WebAssembly.Module(Uint8Array.from(request.responseText, (character) => character.charCodeAt(0)));
}

/** @param {WebAssembly.Module} module */
function start(module) {
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = {};
  // It needs nothing of a system, but its C library would have an environment.
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] = () => (name.startsWith("environ") ? 0 : NOT_SUPPORTED);
  }
  const compiler = /** @type {Compiler} */ (/** @type {unknown} */ (new WebAssembly.Instance(module, imports).exports));
  compiler._initialize();
  return compiler;
}
