// The mouse, pens and fingers.

/** LÖVE's number for each bit of `buttons`. */
const BUTTONS = [1, 2, 3, 4, 5];
/** For each `deltaMode`, how much makes one step of a wheel: pixels, lines and pages. */
const WHEEL_STEP = [100, 3, 1];
/** @type {Record<string, string>} */
const TOUCH_EVENTS = {
  pointerdown: "touchDown", pointermove: "touchMove", pointerup: "touchUp", pointercancel: "touchUp",
};

/** @param {import("./index.js").Stage} stage */
export function pointerCalls({ canvas, signal, send }) {
  let buttons = 0, isRelative = false;
  const lockIfWanted = () => {
    // A browser refuses until a click, and for a moment after Escape.
    if (isRelative && document.pointerLockElement !== canvas) canvas.requestPointerLock?.()?.catch(() => {});
  };

  /** @param {PointerEvent} event */
  function follow(event) {
    const box = canvas.getBoundingClientRect();
    if (!box.width || !box.height) return;
    const place = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    if (event.pointerType === "touch") {
      return send({ [TOUCH_EVENTS[event.type]]: [event.pointerId >>> 0, place, event.pressure || 1] });
    }
    if (event.type === "pointermove") send({ motion: [event.movementX, event.movementY] });
    if (event.type !== "pointercancel") send({ pointer: place });
    // A second button comes as a move.
    BUTTONS.forEach((number, bit) => {
      if ((buttons ^ event.buttons) & (1 << bit) && event.button >= 0 || buttons & ~event.buttons & (1 << bit)) {
        buttons ^= 1 << bit;
        send({ button: [number, Boolean(buttons & (1 << bit))] });
      }
    });
    if (event.type === "pointerdown" && document.pointerLockElement !== canvas) {
      // A drag goes on outside the canvas.
      canvas.setPointerCapture(event.pointerId);
      lockIfWanted();
    }
  }

  canvas.style.touchAction = "none";
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, follow, { signal });
  }
  for (const type of /** @type {const} */ (["pointerenter", "pointerleave"])) {
    const hover = type === "pointerenter";
    canvas.addEventListener(type, (event) => event.pointerType === "touch" || send({ hover }), { signal });
  }
  // The right button would open a menu, and the fourth and fifth would leave the page.
  for (const type of ["contextmenu", "mouseup"]) {
    canvas.addEventListener(type, (event) => event.preventDefault(), { signal });
  }
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    send({ wheel: [event.deltaX, -event.deltaY].map((delta) => wheelSteps(delta / WHEEL_STEP[event.deltaMode])) });
  }, { signal, passive: false });

  return {
    /**
     * @param {string} cursor
     * @param {boolean} relative
     */
    setPointer(cursor, relative) {
      canvas.style.cursor = cursor;
      isRelative = relative;
      if (!relative && document.pointerLockElement === canvas) document.exitPointerLock();
      lockIfWanted();
    },
  };
}

/**
 * Browsers give a notch anything from 50 to 120 pixels. A touchpad gives many small amounts, which add up.
 * @param {number} steps
 */
function wheelSteps(steps) {
  return Math.abs(steps) >= 0.5 ? Math.round(Math.abs(steps)) * Math.sign(steps) : steps * 4;
}
