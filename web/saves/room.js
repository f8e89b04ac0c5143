// How much the database will still take. It says so only after a write, and the game must be told at the write.

export class Room {
  #estimate = Infinity;
  /** The bytes that are on their way. */
  #promised = 0;
  /** The size of the smallest write that has failed. A browser's estimate may be made up, and this is not. */
  #refused = Infinity;

  async measure() {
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
      this.measure().then(() => (this.#promised -= bytes));
    }
  }

  /** Something has been removed, so that what has failed may now fit. */
  noteFreed() {
    this.#refused = Infinity;
  }
}
