const STEP_MS = 10;

/** What a figure has lately been. */
export class History {
  /** A ring, with a place for each step of time. */
  readonly #values: Float64Array;
  #step = 0;

  constructor(keptMs: number) {
    this.#values = new Float64Array(keptMs / STEP_MS + 2);
  }

  add(time: number, value: number): void {
    const values = this.#values;
    const step = Math.floor(time / STEP_MS);
    const last = values[this.#step % values.length];
    for (let skipped = Math.max(this.#step, step - values.length); skipped < step; skipped++)
      values[skipped % values.length] = last;
    values[step % values.length] = value;
    this.#step = step;
  }

  at(time: number): number {
    return this.#values[Math.floor(time / STEP_MS) % this.#values.length] ?? 0;
  }
}
