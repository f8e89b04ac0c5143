// Plays what the engine mixes, as short buffers laid end to end. A worklet would need a secure page, and to be fed
// from this thread all the same.

/** How far ahead the sound is mixed, in seconds. That grows after a frame that outlasts it, and slowly shrinks. */
const LEAST_LEAD = 0.05, MOST_LEAD = 0.2;
const GROWTH = 1.5, SHRINKING = 0.9995;
/** For games that go a while without a frame. */
const CHECK_MS = 20;
const LEAST_FRAMES = 512;

export class Speakers {
  #signal;
  #mix;
  #mayMix;
  /** @type {AudioContext | undefined} */
  #context;
  #isWanted = false;
  #lead = LEAST_LEAD;
  /** The frame of the context's time at which the last buffer ends. */
  #end = 0;

  /**
   * @param {AbortSignal} signal
   * @param {(rate: number, frames: number) => Float32Array | null} mix Gives both sides in turn, or null for silence.
   * @param {() => boolean} mayMix
   */
  constructor(signal, mix, mayMix) {
    this.#signal = signal;
    this.#mix = mix;
    this.#mayMix = mayMix;
  }

  /** Sound starts at the first click or key. Until then the engine only keeps time. */
  open() {
    if (this.#isWanted) return;
    this.#isWanted = true;
    const signal = this.#signal, timer = setInterval(() => this.fill(), CHECK_MS);
    for (const type of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(type, () => this.#follow(), { signal, capture: true });
    }
    document.addEventListener("visibilitychange", () => this.#follow(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#context?.close();
    });
    // A click on the page around a frame, or on the one before, may have allowed it already.
    this.#follow();
  }

  #follow() {
    this.#context ??= new AudioContext();
    // A browser that is not ready refuses, and is asked again at the next click.
    (document.hidden ? this.#context.suspend() : this.#context.resume()).catch(() => {});
  }

  fill() {
    const context = this.#context;
    if (context?.state !== "running" || !this.#mayMix()) return;
    const rate = context.sampleRate, now = Math.ceil(context.currentTime * rate);
    if (this.#end < now) {
      if (this.#end > 0) this.#lead = Math.min(this.#lead * GROWTH, MOST_LEAD);
      // The clock is read only now and then, so the first buffer needs a margin.
      this.#end = now + LEAST_FRAMES;
    }
    const frames = Math.floor(now + this.#lead * rate - this.#end);
    if (frames < LEAST_FRAMES) return;
    this.#lead = Math.max(this.#lead * SHRINKING, LEAST_LEAD);
    const samples = this.#mix(Math.round(rate), frames);
    if (samples) this.#schedule(context, samples);
    this.#end += frames;
  }

  /**
   * @param {AudioContext} context
   * @param {Float32Array} samples
   */
  #schedule(context, samples) {
    const buffer = context.createBuffer(2, samples.length / 2, context.sampleRate);
    for (const channel of [0, 1]) {
      const side = buffer.getChannelData(channel);
      for (let frame = 0; frame < side.length; frame++) side[frame] = samples[2 * frame + channel];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end / context.sampleRate);
  }
}
