/** A replay's time, in steps. It is a whole number except during play. */
export class Clock {
  time = 0;
  playing = false;
  stepsPerSecond = 1;
  #onChange;
  #request = 0;

  /** @param {number} end @param {() => void} onChange */
  constructor(end, onChange) {
    this.end = end;
    this.#onChange = onChange;
  }

  get step() {
    return Math.floor(this.time);
  }

  /** Also pauses. @param {number} step */
  seek(step) {
    cancelAnimationFrame(this.#request);
    this.playing = false;
    this.time = Math.max(0, Math.min(this.end, step));
    this.#onChange();
  }

  toggle() {
    if (this.playing) return this.seek(this.step);
    if (this.time === this.end) this.time = 0;
    this.playing = true;
    this.#request = requestAnimationFrame((now) => this.#advance(now, now));
    this.#onChange();
  }

  /** @param {number} before @param {number} now In milliseconds. */
  #advance(before, now) {
    // A hidden tab gets no frames, and must not leap ahead when it is shown again.
    const seconds = Math.min((now - before) / 1000, 0.25);
    this.time += seconds * this.stepsPerSecond;
    if (this.time >= this.end) return this.seek(this.end);
    this.#request = requestAnimationFrame((next) => this.#advance(now, next));
    this.#onChange();
  }
}
