// Fetches a site's files, and makes sure that each is the one that was packed with this script.

/** @typedef {{size: number, crc: number}} Fingerprint */

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

/**
 * CRC-32. The browser's own digests are there only on HTTPS, and take no pieces.
 * @param {number} crc That of the bytes before these.
 * @param {Uint8Array} bytes
 */
function continueCrc(crc, bytes) {
  crc = ~crc;
  for (let index = 0; index < bytes.length; index++) crc = CRC_TABLE[(crc ^ bytes[index]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** @param {unknown} error */
function explain(error) {
  const reason = error instanceof Error ? error.message : String(error);
  if (!(error instanceof TypeError)) return reason;
  const isSandboxed = origin === "null";
  return isSandboxed ? 'a sandboxed frame needs "allow-same-origin"' : `the connection has failed (${reason})`;
}

export class Downloads {
  #baseUrl;
  #files;
  #onProgress;
  /** @type {Map<string, number>} */
  #received = new Map();

  /**
   * @param {string} baseUrl
   * @param {Record<string, Fingerprint>} files Progress counts these sizes, since a server may send other ones.
   * @param {(share: number) => void} onProgress
   */
  constructor(baseUrl, files, onProgress) {
    this.#baseUrl = baseUrl;
    this.#files = files;
    this.#onProgress = onProgress;
  }

  /**
   * It changes with the file, so an update takes from the cache just what has stayed the same.
   * @param {string} name
   */
  url(name) {
    return new URL(`${name}?v=${this.#files[name].crc.toString(16)}`, this.#baseUrl);
  }

  /** @param {string} name */
  async fetch(name) {
    this.#received.set(name, 0);
    let bytes;
    try {
      bytes = (await this.#attempt(name, "default")) ?? (await this.#attempt(name, "reload"));
    } catch (cause) {
      throw new Error(`The file ${name} could not be loaded: ${explain(cause)}.`, { cause });
    }
    if (bytes) return bytes;
    throw new Error(
      `The file ${name} does not belong to this version of the game. ` +
        "The game may just have been updated, or its upload is incomplete.",
    );
  }

  /**
   * Gives null for other bytes than were packed.
   * @param {string} name
   * @param {RequestCache} cache
   */
  async #attempt(name, cache) {
    const expected = this.#files[name];
    const response = await fetch(this.url(name), { cache });
    if (!response.ok || !response.body) throw new Error(`the server has answered with status ${response.status}`);
    const reader = response.body.getReader();
    const bytes = new Uint8Array(expected.size);
    let [size, crc] = [0, 0];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      if (size + piece.value.length > bytes.length) return reader.cancel().then(() => null);
      bytes.set(piece.value, size);
      size += piece.value.length;
      crc = continueCrc(crc, piece.value);
      this.#report(name, size);
    }
    return size === expected.size && crc === expected.crc ? bytes : null;
  }

  /**
   * @param {string} name
   * @param {number} size
   */
  #report(name, size) {
    this.#received.set(name, size);
    let [done, total] = [0, 0];
    for (const [file, received] of this.#received) [done, total] = [done + received, total + this.#files[file].size];
    this.#onProgress(done / total);
  }
}
