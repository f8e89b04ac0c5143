// The tab's title and icon, the clipboard, links and message boxes.

/** Others, such as `javascript:`, would run a game's text as code. */
const OPENED_SCHEMES = ["http:", "https:", "mailto:", "steam:", "itch:"];

/** @param {import("./index.js").Stage} stage */
export function systemCalls({ element, signal }) {
  let clipboard = "";
  // It comes right after the keys that ask for it, and so before the game's next frame.
  element.addEventListener("paste", (event) => {
    clipboard = event.clipboardData?.getData("text/plain") ?? "";
    event.preventDefault();
  }, { signal });

  return {
    composeText: (/** @type {string} */ text) => text.normalize(),

    getClipboard: () => clipboard,

    /** @param {string} text */
    setClipboard(text) {
      clipboard = text;
      // Where the browser refuses, the game can still paste it itself.
      navigator.clipboard?.writeText(text).catch(() => {});
    },

    /** @param {string} title */
    setTitle(title) {
      // LÖVE's default says less than the page's own.
      if (title && title !== "Untitled") document.title = title;
    },

    /** @param {string} href */
    setIcon(href) {
      const link = document.querySelector("link[rel=icon]") ?? document.createElement("link");
      document.head.append(Object.assign(link, { rel: "icon", href }));
    },

    /**
     * @param {number} width
     * @param {number} height
     * @param {number[]} rgba
     */
    pictureUrl(width, height, rgba) {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width, height), 0, 0);
      return canvas.toDataURL();
    },

    /** @param {string} url */
    openUrl(url) {
      if (!OPENED_SCHEMES.some((scheme) => url.toLowerCase().startsWith(scheme))) return false;
      // With `noopener`, the browser would not tell whether it has refused.
      const tab = open(url, "_blank");
      if (tab) tab.opener = null;
      return tab !== null;
    },

    /**
     * Buttons count from 1.
     * @param {string} text
     * @param {string[]} buttons
     * @param {number} enter
     * @param {number} escape
     */
    showMessageBox(text, buttons, enter, escape) {
      if (buttons.length === 1) {
        alert(text);
        return 1;
      }
      if (buttons.length === 2) {
        const [yes, no] = enter === 2 || escape === 1 ? [2, 1] : [1, 2];
        return confirm(`${text}\n\nOK: ${buttons[yes - 1]}\nCancel: ${buttons[no - 1]}`) ? yes : no;
      }
      const list = buttons.map((button, index) => `${index + 1}: ${button}`).join("\n");
      const answer = Number(prompt(`${text}\n\n${list}`, String(enter || 1)));
      return [answer, escape].find((number) => buttons[number - 1] !== undefined) ?? 0;
    },
  };
}
