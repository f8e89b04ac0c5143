// Where a game's saves stay.
//
// Format 1, which later releases must read: the IndexedDB database "runtime-saves:KEY" at version 1. Its store "files"
// has a `Change` for each file and folder, by `path`.

/** @import { Change } from "./change.js" */

const FORMAT = 1;
const STORE = "files";
const TRIAL_BYTES = 32 << 10;
/** Some browsers never answer. */
const OPENING_MILLISECONDS = 15_000;

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<void>}
 */
function completion(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Error("the browser has cancelled the write"));
  });
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBObjectStore} store
 * @param {Change[]} changes
 */
function apply(store, changes) {
  for (const { isRemoval, ...record } of changes) {
    if (isRemoval) store.delete(record.path);
    else store.put(record);
  }
}

export class Database {
  #connection;
  isOpen = true;

  /** @param {IDBDatabase} connection */
  constructor(connection) {
    this.#connection = connection;
    // Another tab wants to delete the saves, or to bring them to a later format.
    connection.onversionchange = connection.onclose = () => {
      this.isOpen = false;
      connection.close();
    };
  }

  /**
   * Gives null where the page may have no database. Any other failure may hide saves, and is thrown.
   * @param {string} key
   */
  static async open(key) {
    try {
      if (!globalThis.indexedDB) return null;
      const request = indexedDB.open(`runtime-saves:${key}`, FORMAT);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
      /** @type {Promise<never>} */
      const silence = new Promise((_, reject) => {
        setTimeout(() => reject(new Error("the browser does not answer")), OPENING_MILLISECONDS);
      });
      return new Database(await Promise.race([answer(request), silence]));
    } catch (error) {
      const name = error instanceof DOMException ? error.name : "";
      if (["SecurityError", "InvalidStateError", "QuotaExceededError"].includes(name)) return null;
      throw name === "VersionError" ? new Error("a later version of the game has written them") : error;
    }
  }

  /**
   * Reads every record, and stores what `findNewer` adds to them before another tab can write.
   * @param {(records: Change[]) => Change[]} findNewer
   */
  async load(findNewer) {
    const transaction = this.#connection.transaction(STORE, "readwrite");
    const stored = completion(transaction).then(() => true, () => false);
    const store = transaction.objectStore(STORE);
    /** @type {Change[]} */
    const records = await answer(store.getAll());
    const newer = findNewer(records);
    apply(store, newer);
    return { changes: [...records, ...newer], areStored: await stored };
  }

  /**
   * Stores all of the changes or none.
   * @param {Change[]} changes
   */
  async write(changes) {
    const transaction = this.#connection.transaction(STORE, "readwrite", { durability: "strict" });
    apply(transaction.objectStore(STORE), changes);
    // It would otherwise wait for this page, which may be about to close.
    transaction.commit();
    await completion(transaction);
  }

  /** Rejects if there is no room for a small file. It leaves nothing behind. */
  tryWriting() {
    // Zeros would be compressed.
    const trial = { path: "", modified: 0, data: crypto.getRandomValues(new Uint8Array(TRIAL_BYTES)), order: 0 };
    return this.write([trial, { ...trial, isRemoval: true }]);
  }
}
