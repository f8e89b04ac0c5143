// Changes that the database does not have yet. They are in localStorage, which has them when the call returns.
//
// Format 1, which later releases must read: the key is "runtime-saves:1:KEY:PATH", with KEY percent-encoded. The value
// is "ORDER,MODIFIED,KIND," and then one character for each byte. KIND is "file", "folder" or "removal".

/** @import { Change } from "./change.js" */

/** Browsers hold about five million characters for all games on an origin. */
const MAX_BYTES = 4 << 20;
/** A call takes only so many arguments. */
const PIECE = 8192;

/** @param {Change} change */
function encode({ order, modified, data, isRemoval }) {
  let text = `${order},${modified},${isRemoval ? "removal" : data ? "file" : "folder"},`;
  for (let start = 0; data && start < data.length; start += PIECE) {
    text += Reflect.apply(String.fromCharCode, null, data.subarray(start, start + PIECE));
  }
  return text;
}

/**
 * @param {string} path
 * @param {string} text
 * @returns {Change | null}
 */
function decode(path, text) {
  const match = /^(\d+),([^,]+),(file|folder|removal),/.exec(text);
  if (!match) return null;
  const [head, order, modified, kind] = match;
  const data = kind === "file" ? new Uint8Array(text.length - head.length) : null;
  for (let index = 0; data && index < data.length; index++) data[index] = text.charCodeAt(head.length + index);
  return { path, order: Number(order), modified: Number(modified), data, isRemoval: kind === "removal" };
}

export class Journal {
  #prefix;
  /** @type {Storage | null} */
  #storage = null;

  /** @param {string} key */
  constructor(key) {
    this.#prefix = `runtime-saves:1:${encodeURIComponent(key)}:`;
    try {
      this.#storage = localStorage;
    } catch {
      // `isBlocked` tells the writes, which then fail.
    }
  }

  get isBlocked() {
    return !this.#storage;
  }

  changes() {
    const keys = Object.keys(this.#storage ?? {}).filter((key) => key.startsWith(this.#prefix));
    return keys.flatMap((key) => decode(key.slice(this.#prefix.length), this.#storage?.getItem(key) ?? "") ?? []);
  }

  /**
   * Returns whether there was room. If not, an earlier change to the path stays.
   * @param {Change} change
   */
  add(change) {
    if (!this.#storage || (change.data?.length ?? 0) > MAX_BYTES) return false;
    try {
      this.#storage.setItem(this.#prefix + change.path, encode(change));
      return true;
    } catch {
      return false;
    }
  }

  /**
   * Drops what the database now has, and nothing newer.
   * @param {Change[]} stored
   */
  forget(stored) {
    for (const { path, order } of stored) {
      const text = this.#storage?.getItem(this.#prefix + path);
      if (text && parseInt(text) <= order) this.#storage?.removeItem(this.#prefix + path);
    }
  }
}
