// Keys, typed text and the focus. A hidden text field has the focus, since input methods work only in one.

/** With Ctrl or Command, these stay the browser's too: reload, address, zoom, tools and paste. */
const SHORTCUTS = new Set(["r", "l", "+", "=", "-", "0", "i", "j", "v"]);
const BROWSER_KEYS = new Set(["F11", "F12"]);
/** The old code of a key that an input method has taken. */
const TAKEN = 229;

/** @param {import("./index.js").Stage} stage */
export function keyboardCalls({ element, canvas, signal, send }) {
  const field = document.createElement("textarea");
  field.style.cssText = "position: absolute; left: 0; top: 0; width: 1px; height: 1px; padding: 0; border: 0; " +
    "opacity: 0; font-size: 16px; resize: none; pointer-events: none";
  // A phone shows its keyboard only once the game has asked for text.
  const settings = { inputmode: "none", autocomplete: "off", autocapitalize: "off", "aria-label": "Game" };
  for (const [name, value] of Object.entries(settings)) field.setAttribute(name, value);
  field.spellcheck = false;
  element.append(field);
  signal.addEventListener("abort", () => field.remove());

  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type]) => void} listener
   */
  const on = (type, listener) => field.addEventListener(type, listener, { signal });
  const takeFocus = () => field.focus({ preventScroll: true });
  const nameOf = layoutReader();
  /** @type {Set<string>} */
  const held = new Set();
  const release = (/** @type {string} */ code) => held.delete(code) && send({ keyUp: code });

  on("keydown", (event) => {
    if (event.code) {
      held.add(event.code);
      send({ keyDown: [event.code, nameOf(event)] });
    }
    if (event.isComposing || event.keyCode === TAKEN || event.key === "Dead") return;
    // Windows reports AltGr as Ctrl with Alt.
    const isCommand = event.metaKey || (event.ctrlKey && !event.altKey);
    if (BROWSER_KEYS.has(event.key) || (isCommand && SHORTCUTS.has(event.key.toLowerCase()))) return;
    if (isCharacter(event.key) && !isCommand) send({ text: event.key });
    event.preventDefault();
  });
  on("keyup", (event) => {
    // While Command is down, macOS reports no other key's release.
    for (const code of event.key === "Meta" ? [...held] : [event.code]) release(code);
  });
  on("compositionupdate", (event) => send({ composition: event.data }));
  on("compositionend", (event) => {
    send({ composition: "" });
    if (event.data) send({ text: event.data });
    field.value = "";
  });
  // Keyboards on a screen, and pickers of emoji, give text without keys.
  on("input", (event) => {
    if (!(event instanceof InputEvent) || event.isComposing) return;
    if (event.inputType === "insertText" && event.data) send({ text: event.data });
    field.value = "";
  });
  on("focus", () => send({ focus: true }));
  on("blur", () => {
    held.clear();
    send({ focus: false });
  });
  // The click itself would then move the focus to the page.
  element.addEventListener("mousedown", (event) => {
    if (event.target !== element && event.target !== canvas) return;
    event.preventDefault();
    takeFocus();
  }, { signal });
  element.addEventListener("pointerup", (event) => event.target === canvas && takeFocus(), { signal });
  // A click beside the game, or on the frame that holds this page, must not leave the keys with nothing.
  const takeIdleFocus = () => document.activeElement === document.body && takeFocus();
  for (const type of ["focus", "click"]) addEventListener(type, takeIdleFocus, { signal });

  let hasOpened = false;
  return {
    openWindow() {
      // The game may have restarted, and not know.
      if (hasOpened) send({ focus: document.activeElement === field && document.hasFocus() });
      else takeIdleFocus();
      hasOpened = true;
    },

    takeFocus,

    /**
     * @param {boolean} isOn
     * @param {[number, number] | null} corner Where the text appears on the canvas, from 0 to 1.
     */
    setTextInput(isOn, corner) {
      field.readOnly = !isOn;
      field.inputMode = isOn ? "text" : "none";
      if (!corner) return;
      const [x, y] = corner.map((part) => Math.min(Math.max(part, 0), 0.99));
      field.style.left = `${canvas.offsetLeft + x * canvas.offsetWidth}px`;
      field.style.top = `${canvas.offsetTop + y * canvas.offsetHeight}px`;
    },
  };
}

/** @param {string} name */
function isCharacter(name) {
  return [...name].length === 1;
}

/** Names a key as it is without modifiers. An event gives only the name with them, so the plain ones are remembered. */
function layoutReader() {
  /** @type {Map<string, string>} */
  const plainNames = new Map();
  return (/** @type {KeyboardEvent} */ { code, key, shiftKey, altKey, ctrlKey }) => {
    if (key === "Process" || key === "Unidentified") return plainNames.get(code) ?? "";
    if (!isCharacter(key) && key !== "Dead") return key;
    if (!shiftKey && !altKey && !ctrlKey) plainNames.set(code, key);
    return plainNames.get(code) ?? (/^[a-z]$/i.test(key) ? key : "");
  };
}
