// Files that the player drops on the game. They are copied into the engine's memory.

/**
 * @param {import("engine").FileSystem} FS
 * @param {import("./index.js").Stage} stage
 */
export function acceptDrops(FS, { element, signal, send }) {
  let count = 0;
  /** @param {File} file */
  async function take(file) {
    const bytes = new Uint8Array(await file.arrayBuffer()), folder = `/dropped/${++count}`;
    FS.mkdirTree(folder);
    FS.writeFile(`${folder}/${file.name}`, bytes, { canOwn: true });
    send({ dropped: `${folder}/${file.name}` });
  }
  element.addEventListener("dragover", (event) => event.preventDefault(), { signal });
  element.addEventListener("drop", (event) => {
    event.preventDefault();
    for (const file of event.dataTransfer?.files ?? []) {
      // A folder looks like a file that cannot be read.
      take(file).catch((error) => console.error(`Cannot read the dropped ${file.name}: ${error}`));
    }
  }, { signal });
}
