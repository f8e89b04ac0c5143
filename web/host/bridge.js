// Answers the engine's calls, whose arguments and results are JSON. The other end is in src/host/page/mod.rs.

const decoder = new TextDecoder(), encoder = new TextEncoder();

/** Thrown through the engine, which must not go on after it has asked to exit. */
export class Exit extends Error {}

export class Bridge {
  /** @type {Uint8Array} */
  answer = new Uint8Array();
  /** @type {Record<string, (...args: any[]) => unknown>} */
  #calls = {};
  #room = new Uint8Array();
  #onExit;

  /**
   * @param {{ now(): number, requestRefresh(): void }} loop
   * @param {(code: number) => void} onExit
   */
  constructor(loop, onExit) {
    this.now = () => loop.now();
    this.requestRefresh = () => loop.requestRefresh();
    this.#onExit = onExit;
  }

  /** @param {Record<string, (...args: any[]) => unknown>} calls */
  offer(calls) {
    this.#calls = calls;
  }

  /**
   * Returns the length of the answer.
   * @param {Uint8Array} request
   */
  ask(request) {
    const [name, args] = JSON.parse(decoder.decode(request));
    let outcome;
    try {
      outcome = { Ok: this.#calls[name](...(args ?? [])) ?? null };
    } catch (error) {
      outcome = { Err: error instanceof Error ? error.message : String(error) };
    }
    const json = JSON.stringify(outcome);
    // JSON escapes half of a surrogate pair, which is no text to Rust.
    const text = json.includes("\\ud") ? JSON.stringify(outcome, (_, value) => wellFormed(value)) : json;
    if (this.#room.length < 3 * text.length) this.#room = new Uint8Array(3 * text.length);
    this.answer = this.#room.subarray(0, encoder.encodeInto(text, this.#room).written);
    return this.answer.length;
  }

  /**
   * @param {number} code
   * @returns {never}
   */
  exit(code) {
    this.#onExit(code);
    throw new Exit();
  }
}

/** @param {unknown} value */
function wellFormed(value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}
