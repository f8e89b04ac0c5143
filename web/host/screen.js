// The canvas: its WebGL context, its place in the page, and fullscreen.

const NO_WEBGL = "This game needs WebGL 2, which this browser lacks or has switched off. " +
  "Update the browser, or turn on its hardware acceleration.";

/** The engine has depth, stencil and multisampling of its own, and only copies finished pictures here. */
const CONTEXT = { alpha: false, antialias: false, depth: false, stencil: false, powerPreference: "high-performance" };

export class Screen {
  #stage;
  #gl;
  /** @type {(() => void) | null} */
  #onFirstPicture;
  /** In CSS pixels. Measuring it in every frame could make the browser lay the page out. */
  #frame = [0, 0];
  #wantsFullscreen = false;

  /**
   * @param {import("./index.js").Stage} stage
   * @param {() => void} onFirstPicture
   */
  constructor(stage, onFirstPicture) {
    const { element, canvas, signal } = stage;
    const gl = canvas.getContext("webgl2", CONTEXT);
    if (!(gl instanceof WebGL2RenderingContext)) throw new Error(NO_WEBGL);
    this.#stage = stage;
    this.#gl = gl;
    this.#onFirstPicture = onFirstPicture;

    if (getComputedStyle(element).position === "static") element.style.position = "relative";
    canvas.style.cssText = "position: absolute; visibility: hidden";
    element.prepend(canvas);
    const observer = new ResizeObserver(() => this.#fit());
    observer.observe(element);
    this.#fit();

    document.addEventListener("fullscreenchange", () => {
      this.#wantsFullscreen = document.fullscreenElement === element;
    }, { signal });
    // A browser allows it only just after a click or a key.
    for (const type of ["pointerup", "keyup"]) {
      element.addEventListener(type, () => this.#applyFullscreen(), { signal });
    }
    signal.addEventListener("abort", () => {
      observer.disconnect();
      this.calls.setFullscreen(false);
      canvas.remove();
      // A page may have only a few contexts, and the collector would take its time.
      gl.getExtension("WEBGL_lose_context")?.loseContext();
    });
  }

  surroundings() {
    return {
      screen: [screen.width, screen.height].map(Math.round),
      frame: this.#frame,
      pixelRatio: devicePixelRatio,
      isFullscreen: this.#wantsFullscreen,
      isHidden: document.hidden,
    };
  }

  /** Changes with the surroundings. */
  summary() {
    return Object.values(this.surroundings()).join();
  }

  calls = {
    setFullscreen: (/** @type {boolean} */ isWanted) => {
      this.#wantsFullscreen = isWanted;
      this.#applyFullscreen();
    },

    resizeCanvas: (/** @type {number} */ width, /** @type {number} */ height) => {
      const { canvas } = this.#stage;
      if (canvas.width !== width || canvas.height !== height || this.#onFirstPicture) {
        Object.assign(canvas, { width, height });
        canvas.style.visibility = "";
        this.#fit();
      }
      this.#onFirstPicture?.();
      this.#onFirstPicture = null;
    },
  };

  /** @param {import("engine").Engine["GL"]} GL */
  lendContext(GL) {
    GL.makeContextCurrent(GL.registerContext(this.#gl, { majorVersion: 2, enableExtensionsByDefault: true }));
  }

  #applyFullscreen() {
    const { element } = this.#stage;
    const isFullscreen = document.fullscreenElement === element;
    // Where it is refused, as in a frame without the permission, the game still fills its element.
    if (this.#wantsFullscreen && !isFullscreen && navigator.userActivation?.isActive !== false) {
      element.requestFullscreen?.().catch(() => {});
    } else if (!this.#wantsFullscreen && isFullscreen) {
      document.exitFullscreen().catch(() => {});
    }
  }

  /** Makes the canvas as large as fits, in the middle and on whole pixels of the display. */
  #fit() {
    const { element, canvas } = this.#stage;
    const [frameWidth, frameHeight] = (this.#frame = [element.clientWidth, element.clientHeight]);
    const scale = Math.min(frameWidth / canvas.width, frameHeight / canvas.height);
    const [width, height] = [canvas.width * scale, canvas.height * scale];
    const pixels = (/** @type {number} */ length) => `${Math.round(length * devicePixelRatio) / devicePixelRatio}px`;
    // Between one and two times, sharp pixels would be of visibly different sizes.
    const enlargement = scale * devicePixelRatio;
    Object.assign(canvas.style, {
      left: pixels((frameWidth - width) / 2),
      top: pixels((frameHeight - height) / 2),
      width: pixels(width),
      height: pixels(height),
      imageRendering: enlargement >= 2 || enlargement === 1 ? "pixelated" : "auto",
    });
  }
}
