// Calls the engine at the display's refreshes and at the times that it asks for, and keeps its clock.
import { Exit } from "./bridge.js";

/** A longer wait for a refresh means that the page was out of sight. The game's clock leaves it out. */
const LONGEST_WAIT_MS = 1000;
const USUAL_FRAME_MS = 1000 / 60;
/** A timer may be this late, so the rest of a wait is made of messages. */
const TIMER_SLACK_MS = 2;
/** Enough for a game to see an event and act on it. */
const HURRIED_STEPS = 6;

export class Loop {
  isRunning = false;
  #advance;
  #onCrash;
  #messages = new MessageChannel();
  #isMessagePending = false;
  #timer = 0;
  #refresh = 0;
  #lastCall = 0;
  #leftOut = 0;

  /**
   * @param {AbortSignal} signal
   * @param {(isRefresh: boolean, isUrgent: boolean) => number} advance Returns the milliseconds until its next call.
   * @param {(error: Error) => void} onCrash
   */
  constructor(signal, advance, onCrash) {
    this.#advance = advance;
    this.#onCrash = onCrash;
    this.#messages.port1.onmessage = () => {
      this.#isMessagePending = false;
      this.#call(false);
    };
    signal.addEventListener("abort", () => this.stop());
  }

  now() {
    return performance.now() - this.#leftOut;
  }

  start() {
    this.isRunning = true;
    this.#callIn(0);
  }

  stop() {
    this.isRunning = false;
    this.#messages.port1.close();
  }

  requestRefresh() {
    this.#refresh ||= requestAnimationFrame(() => {
      const wait = performance.now() - this.#lastCall;
      if (wait > LONGEST_WAIT_MS) this.#leftOut += wait - USUAL_FRAME_MS;
      this.#refresh = 0;
      this.#call(true);
    });
  }

  /** Runs a few frames now, for a page that is about to get no more. */
  hurry() {
    for (let step = 0; step < HURRIED_STEPS; step++) this.#call(true, true);
  }

  /** @param {boolean} isRefresh */
  #call(isRefresh, isUrgent = false) {
    if (!this.isRunning) return;
    try {
      const wait = this.#advance(isRefresh, isUrgent);
      this.#lastCall = performance.now();
      // Threads rest with a game that is out of sight. Its next refresh wakes them.
      if (!(document.hidden && this.#refresh)) this.#callIn(wait);
    } catch (error) {
      this.stop();
      if (error instanceof Exit) return;
      console.error(error);
      this.#onCrash(new Error(`The game has crashed, perhaps for lack of memory: ${error}`));
    }
  }

  /** @param {number} milliseconds */
  #callIn(milliseconds) {
    clearTimeout(this.#timer);
    if (milliseconds > TIMER_SLACK_MS) {
      // A timer's delay has 32 bits.
      const delay = Math.min(milliseconds - TIMER_SLACK_MS / 2, 2 ** 30);
      if (milliseconds < Infinity) this.#timer = setTimeout(() => this.#call(false), delay);
    } else if (!this.#isMessagePending) {
      this.#isMessagePending = true;
      this.#messages.port2.postMessage(null);
    }
  }
}
