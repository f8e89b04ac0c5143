// Gamepads, as src/host/page/gamepads.rs reads them.

/** Chromium's and Firefox's ways to put the vendor and the product into a name. */
const NUMBERS = [/ *\([^(]*Vendor: (\w{4}) Product: (\w{4})\)$/, /^(\w{1,4})-(\w{1,4})-/];
const TRIGGERS = [6, 7];

function connected() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame without the permission has none, and nor has a page that is not secure.
    return [];
  }
}

/** @param {Gamepad} pad */
function read(pad) {
  const numbers = NUMBERS.map((form) => form.exec(pad.id)).find(Boolean);
  const [vendor, product] = [1, 2].map((group) => parseInt(numbers?.[group] ?? "", 16) || 0);
  const isStandard = pad.mapping === "standard";
  const triggers = TRIGGERS.map((button) => 2 * (pad.buttons[button]?.value ?? 0) - 1);
  return {
    index: pad.index,
    name: pad.id.replace(numbers?.[0] ?? "", ""),
    vendor,
    product,
    isStandard,
    vibrates: Boolean(pad.vibrationActuator),
    buttons: pad.buttons.map((button) => button.pressed),
    axes: isStandard ? [...[0, 1, 2, 3].map((axis) => pad.axes[axis] ?? 0), ...triggers] : pad.axes,
  };
}

export const hasGamepads = () => connected().length > 0;

export const gamepadCalls = {
  readGamepads: () => connected().map(read),

  /**
   * @param {number} index
   * @param {[number, number]} strengths
   * @param {number} duration In milliseconds.
   */
  vibrateGamepad(index, [strongMagnitude, weakMagnitude], duration) {
    const motors = connected().find((pad) => pad.index === index)?.vibrationActuator;
    // A hidden page may not.
    motors?.playEffect("dual-rumble", { strongMagnitude, weakMagnitude, duration }).catch(() => {});
  },
};
