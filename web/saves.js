// One game's saves. A write goes into the journal at once, and from there into the database. Each tab reads the saves
// when it starts, and of two tabs that write one file, the later one wins.
import { Database } from "./saves/database.js";
import { Journal } from "./saves/journal.js";
import { Room } from "./saves/room.js";

/** @import { Change, Entry } from "./saves/change.js" */

const BLOCKED = "the browser blocks storage for this page";
const FULL = "the browser's storage for this page is full";
const CLOSED = "the browser has closed its storage for this page";

/** @param {unknown} error */
function describe(error) {
  if (error instanceof DOMException && error.name === "QuotaExceededError") return FULL;
  return error instanceof Error ? error.message : String(error);
}

/**
 * It never rejects: without storage there are no saves, and every write fails.
 * @param {string} key Tells the game from others on this origin.
 * @param {(message: string) => void} [onLoss] Is told of what fails after `put` has returned.
 */
export function openSaves(key, onLoss = console.error) {
  return Saves.open(key, onLoss);
}

export class Saves {
  #journal;
  #onLoss;
  /** @type {Database | null} */
  #database = null;
  #room = new Room();
  /** Why the saves could not be read. Writing would then replace progress that the game has not seen. */
  #unreadable = "";
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Map<string, Change>} What is in the journal, and not yet on its way to the database. */
  #waiting = new Map();
  #isDraining = false;
  #lastOrder = 0;

  /**
   * @param {Journal} journal
   * @param {(message: string) => void} onLoss
   */
  constructor(journal, onLoss) {
    this.#journal = journal;
    this.#onLoss = onLoss;
  }

  /**
   * @param {string} key
   * @param {(message: string) => void} onLoss
   */
  static async open(key, onLoss) {
    const saves = new Saves(new Journal(key), onLoss);
    try {
      saves.#database = await Database.open(key);
      await saves.#load();
    } catch (error) {
      saves.#unreadable = saves.#journal.isBlocked ? BLOCKED : `the saves could not be read: ${describe(error)}`;
      if (!saves.#journal.isBlocked) onLoss(`The game cannot save, since ${saves.#unreadable}.`);
    }
    return saves;
  }

  /**
   * A folder comes before what is in it.
   * @returns {Iterable<Entry>}
   */
  entries() {
    return [...this.#entries.values()].sort((one, other) => (one.path < other.path ? -1 : 1));
  }

  /**
   * Throws if the file cannot be kept, and its earlier content then stays.
   * @param {string} path
   * @param {number} modified
   * @param {Uint8Array | null} data null for a folder.
   */
  put(path, modified, data) {
    // The caller goes on using its bytes, and they may be a view of much more.
    this.#change({ path, modified, data: data && data.slice(), order: this.#nextOrder() });
  }

  /**
   * Removes one file or folder, and not what is in it.
   * @param {string} path
   */
  remove(path) {
    this.#change({ path, modified: 0, data: null, order: this.#nextOrder(), isRemoval: true });
  }

  async #load() {
    if (!this.#database) return this.#journal.changes().forEach((change) => this.#note(change));
    /** @type {Change[]} */
    let journalled = [];
    const { changes, areStored } = await this.#database.load((records) => {
      const orders = new Map(records.map(({ path, order }) => [path, order]));
      journalled = this.#journal.changes();
      return journalled.filter(({ path, order }) => order > (orders.get(path) ?? 0));
    });
    changes.forEach((change) => this.#note(change));
    if (areStored) this.#journal.forget(journalled);
    await this.#room.explore(this.#database);
  }

  /** The clock orders the changes of two tabs, and the count those of one, even if the clock is put back. */
  #nextOrder() {
    return Math.max(this.#lastOrder + 1, Date.now() * 1000);
  }

  /** @param {Change} change */
  #note({ path, modified, data, order, isRemoval }) {
    this.#lastOrder = Math.max(this.#lastOrder, order);
    if (isRemoval) this.#entries.delete(path);
    else this.#entries.set(path, { path, modified, data });
  }

  /** @param {Change} change */
  #change(change) {
    if (this.#unreadable) throw new Error(this.#unreadable);
    if (this.#journal.add(change)) {
      this.#waiting.set(change.path, change);
      this.#drain();
    } else {
      this.#writePastJournal(change);
    }
    this.#note(change);
  }

  /** @param {Change} change */
  #writePastJournal(change) {
    if (!this.#database) throw new Error(this.#journal.isBlocked ? BLOCKED : FULL);
    if (!this.#database.isOpen) throw new Error(CLOSED);
    if (!change.isRemoval && !this.#room.holds(change.data?.length ?? 0)) throw new Error(FULL);
    this.#waiting.delete(change.path);
    // Until the database has it, closing the tab would lose it, so the browser asks first.
    const holdTab = (/** @type {Event} */ event) => event.preventDefault();
    addEventListener("beforeunload", holdTab);
    this.#store(this.#database, [change])
      .catch((error) => this.#onLoss(`The game could not save ${change.path}: ${describe(error)}.`))
      .finally(() => removeEventListener("beforeunload", holdTab));
  }

  /** One write is on its way at a time, so a game that saves in each frame builds up no queue. */
  async #drain() {
    if (this.#isDraining || !this.#database) return;
    this.#isDraining = true;
    while (this.#waiting.size) {
      const changes = [...this.#waiting.values()];
      this.#waiting.clear();
      // What fails is safe in the journal, and is tried again at the next start.
      await this.#store(this.#database, changes).catch(() => {});
    }
    this.#isDraining = false;
  }

  /**
   * @param {Database} database
   * @param {Change[]} changes
   */
  async #store(database, changes) {
    const bytes = changes.reduce((sum, { data }) => sum + (data?.length ?? 0), 0);
    await this.#room.spend(bytes, database.write(changes));
    this.#journal.forget(changes);
    if (this.#room.hasRefused && changes.some(({ isRemoval }) => isRemoval)) await this.#room.explore(database);
  }
}
