// What covers the game before it starts and after it ends. All its words are set as text, never as HTML.

const TEXT = "color: #eee; font: 16px/1.4 system-ui, sans-serif; text-align: center; overflow-wrap: anywhere";
const CENTRED = "display: flex; align-items: center; justify-content: center; gap: 1em; padding: 1em";
const LAYER = `position: absolute; z-index: 1; box-sizing: border-box; ${CENTRED}; ${TEXT}`;
const COVER = `${LAYER}; inset: 0; flex-direction: column; overflow: auto; background: #000`;
const BANNER = `${LAYER}; inset: auto 0 0; background: #611`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} style
 * @param {(Node | string)[]} children
 */
function make(tag, style, ...children) {
  const element = document.createElement(tag);
  element.style.cssText = style;
  element.append(...children);
  return element;
}

/** @param {string} text */
function notice(text) {
  const element = make("div", "max-width: 40em; white-space: pre-wrap", text);
  element.setAttribute("role", "alert");
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  const element = make("button", "flex: none; padding: 0.4em 1.2em; font: inherit; cursor: pointer", label);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

export class Curtain {
  #stage;
  #heading;
  #bar = make("progress", "width: min(20em, 80%)");
  #cover;
  #banner = make("div", BANNER);

  /**
   * @param {HTMLElement} stage
   * @param {string} title
   */
  constructor(stage, title) {
    this.#stage = stage;
    this.#heading = make("div", "font-size: 1.5em", title);
    this.#bar.setAttribute("aria-label", "Loading");
    this.#cover = stage.appendChild(make("div", COVER, this.#heading, this.#bar));
  }

  /** @param {number} share From 0 to 1. */
  showProgress(share) {
    this.#bar.value = share;
  }

  lift() {
    this.#cover.remove();
  }

  /**
   * Tells the player something while the game goes on.
   * @param {string} message
   */
  warn(message) {
    console.error(message);
    this.#banner.replaceChildren(notice(message), button("Close", () => this.#banner.remove()));
    this.#stage.append(this.#banner);
  }

  /**
   * @param {string} message
   * @param {string} label The button's.
   * @param {() => void} action
   */
  showEnd(message, label, action) {
    if (this.#stage.contains(document.fullscreenElement)) document.exitFullscreen().catch(console.warn);
    this.#cover.replaceChildren(this.#heading, notice(message), button(label, action));
    this.#stage.append(this.#cover);
  }
}
