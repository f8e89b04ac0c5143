// How much the database will still take. It says so only after a write, and the game must be told at the write.

export class Room {
  #estimate = Infinity;
  /** The bytes that are on their way. */
  #promised = 0;
  /** The size of the smallest write that has failed. */
  #refused = Infinity;

  get hasRefused() {
    return this.#refused < Infinity;
  }

  /**
   * Chromium's estimate is always the same, to hide private windows. Only a trial shows that storage is full.
   * @param {import("./database.js").Database} database
   */
  async explore(database) {
    [this.#refused] = await Promise.all([database.tryWriting().then(() => Infinity, () => 0), this.#measure()]);
  }

  async #measure() {
    const estimate = await navigator.storage?.estimate?.().catch(() => undefined);
    this.#estimate = (estimate?.quota ?? Infinity) - (estimate?.usage ?? 0);
  }

  /** @param {number} bytes */
  holds(bytes) {
    return bytes < this.#refused && bytes <= this.#estimate - this.#promised;
  }

  /**
   * Counts the bytes as taken while they are written.
   * @param {number} bytes
   * @param {Promise<void>} writing
   */
  async spend(bytes, writing) {
    this.#promised += bytes;
    try {
      await writing;
    } catch (error) {
      this.#refused = Math.min(this.#refused, bytes);
      throw error;
    } finally {
      this.#measure().then(() => (this.#promised -= bytes));
    }
  }
}
