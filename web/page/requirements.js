// What the page needs of the browser, checked before anything is downloaded.

const REMEDY = "Open the game in a recent Chrome, Edge, Firefox or Safari.";

/**
 * Throws an Error for the player to read.
 * @param {string} baseUrl Where the site's files are.
 */
export function checkBrowser(baseUrl) {
  if (baseUrl.startsWith("file:")) {
    throw new Error(
      "A browser does not let this page read the game from the disk. Put its folder on a web server, " +
        "or try the game with: runtime serve",
    );
  }
  if (typeof WebAssembly !== "object") throw new Error(`WebAssembly is missing or switched off. ${REMEDY}`);
  if (!("Tag" in WebAssembly)) throw new Error(`This browser's WebAssembly has no exceptions. ${REMEDY}`);
  if (typeof WebGL2RenderingContext !== "function") throw new Error(`WebGL 2 is missing or switched off. ${REMEDY}`);
}
