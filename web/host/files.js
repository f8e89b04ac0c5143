// The engine's files are in memory. This stores each change among the saves before it is made, so that a refusal fails
// the game's own call.

/**
 * @typedef {object} Saves
 * @property {() => Iterable<{ path: string, modified: number, data: Uint8Array | null }>} entries
 * @property {(path: string, modified: number, data: Uint8Array | null) => void} put
 * @property {(path: string) => void} remove
 */
/** @typedef {import("engine").FileSystem} FileSystem */
/** @typedef {import("engine").FileNode} FileNode */

export const HOME = "/home/player";
/** The application data folder of src/host/platform.rs. It is also the working folder, so `io.open` saves too. */
const KEPT = `${HOME}/saves/`;
/** A draft of src/host/fs/draft.rs counts once it has been given its file's name. */
const DRAFT = ".runtime-draft-";
const NO_SPACE = 51;
/** Storing a larger file at each write to it would be slow, so that is done now and then. */
const LARGEST_AT_ONCE = 32 << 10;
const DELAY_MS = 500;

/**
 * Returns a function that stores what is still waiting.
 * @param {FileSystem} FS
 * @param {Saves} saves
 * @param {AbortSignal} signal
 */
export function keepSaves(FS, saves, signal) {
  const { folders, files, streams } = operationsOf(FS);
  const plain = { ...folders, resize: files.setattr, write: streams.write };
  restore(FS, saves);
  /** @type {Set<FileNode>} Files that differ from what is stored. */
  const waiting = new Set();
  /** @type {WeakSet<FileNode>} Those that could not be stored. They are tried at each write, which then fails too. */
  const refused = new WeakSet();

  /**
   * Its name in the storage, if it belongs there.
   * @param {FileNode} folder
   * @param {string} name
   */
  function keyOf(folder, name) {
    const path = `${FS.getPath(folder)}/${name}`;
    return path.startsWith(KEPT) && !name.startsWith(DRAFT) ? path.slice(KEPT.length) : undefined;
  }
  // A file that has been removed may still be open.
  const keyOfFile = (/** @type {FileNode} */ file) =>
    childrenOf(file.parent)[file.name] === file ? keyOf(file.parent, file.name) : undefined;
  const childrenOf = (/** @type {FileNode} */ node) =>
    /** @type {Record<string, FileNode>} */ (FS.isDir(node.mode) ? node.contents : {});
  const isEmpty = (/** @type {FileNode} */ node) => Object.keys(childrenOf(node)).length === 0;

  /** @param {() => void} change */
  function store(change) {
    try {
      change();
    } catch (error) {
      console.error(`Cannot save: ${error instanceof Error ? error.message : error}`);
      throw new FS.ErrnoError(NO_SPACE);
    }
  }

  /**
   * Stores a file, or a folder with all that is in it.
   * @param {string | undefined} key
   * @param {FileNode} node
   */
  function put(key, node) {
    if (key === undefined) return;
    store(() => saves.put(key, node.mtime, FS.isDir(node.mode) ? null : contentsOf(node, node.usedBytes)));
    for (const [name, child] of Object.entries(childrenOf(node))) put(`${key}/${name}`, child);
  }

  /**
   * @param {string | undefined} key
   * @param {FileNode} node
   */
  function remove(key, node) {
    if (key === undefined) return;
    for (const [name, child] of Object.entries(childrenOf(node))) remove(`${key}/${name}`, child);
    store(() => saves.remove(key));
  }

  function flush() {
    for (const file of waiting) {
      waiting.delete(file);
      try {
        put(keyOfFile(file), file);
      } catch {
        refused.add(file);
      }
    }
  }

  folders.mknod = (folder, name, mode, device) => {
    const key = keyOf(folder, name);
    if (key !== undefined) store(() => saves.put(key, Date.now(), FS.isDir(mode) ? null : new Uint8Array()));
    return plain.mknod(folder, name, mode, device);
  };
  folders.rename = (node, folder, name) => {
    // The file system itself refuses to replace a folder that holds something.
    if (!Object.hasOwn(childrenOf(folder), name) || isEmpty(childrenOf(folder)[name])) {
      put(keyOf(folder, name), node);
      remove(keyOf(node.parent, node.name), node);
      waiting.delete(node);
    }
    plain.rename(node, folder, name);
  };
  for (const action of /** @type {const} */ (["unlink", "rmdir"])) {
    folders[action] = (folder, name) => {
      const node = childrenOf(folder)[name];
      if (isEmpty(node)) remove(keyOf(folder, name), node);
      plain[action](folder, name);
    };
  }
  // A file that is opened to be written anew keeps its stored contents for a moment, in case the writing is refused.
  files.setattr = (file, changes) => {
    if (changes.size !== undefined && changes.size !== file.usedBytes) waiting.add(file);
    plain.resize(file, changes);
  };
  streams.write = (stream, bytes, offset, length, position, canOwn) => {
    const file = stream.node, key = keyOfFile(file), size = Math.max(file.usedBytes, position + length);
    if (key !== undefined && (size <= LARGEST_AT_ONCE || refused.has(file))) {
      const data = contentsOf(file, size);
      data.set(bytes.subarray(offset, offset + length), position);
      waiting.delete(file);
      store(() => saves.put(key, Date.now(), data));
      refused.delete(file);
    } else if (key !== undefined) {
      waiting.add(file);
    }
    return plain.write(stream, bytes, offset, length, position, canOwn);
  };

  const timer = setInterval(flush, DELAY_MS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    flush();
  });
  return flush;
}

/**
 * A copy, with zeros up to `size`.
 * @param {FileNode} file
 * @param {number} size
 */
function contentsOf(file, size) {
  const copy = new Uint8Array(size);
  if (file.usedBytes > 0) copy.set(/** @type {Uint8Array} */ (file.contents).subarray(0, file.usedBytes));
  return copy;
}

/**
 * The tables of functions that all folders, files and open files in memory share.
 * @param {FileSystem} FS
 */
function operationsOf(FS) {
  const file = FS.create("/tmp/sample");
  FS.unlink("/tmp/sample");
  return { folders: FS.root.node_ops, files: file.node_ops, streams: file.stream_ops };
}

/**
 * @param {FileSystem} FS
 * @param {Saves} saves
 */
function restore(FS, saves) {
  FS.mkdirTree(KEPT);
  FS.chdir(KEPT);
  for (const { path, modified, data } of saves.entries()) {
    FS.mkdirTree(KEPT + (data ? path.replace(/[^/]*$/, "") : path));
    if (data) FS.writeFile(KEPT + path, data);
    FS.utime(KEPT + path, modified, modified);
  }
}
