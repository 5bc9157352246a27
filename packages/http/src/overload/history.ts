const STEP_MS = 10;

/** What a figure has lately been. */
export class History {
  readonly #keptMs: number;
  readonly #entries: { at: number; value: number }[] = [];

  constructor(keptMs: number) {
    this.#keptMs = keptMs;
  }

  add(at: number, value: number): void {
    const entries = this.#entries;
    if (entries.length > 0 && at < entries[entries.length - 1].at + STEP_MS) return;
    entries.push({ at, value });
    while (entries[1]?.at < at - this.#keptMs) entries.shift();
  }

  at(time: number): number {
    let low = 0;
    for (let high = this.#entries.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.#entries[middle].at <= time) low = middle + 1;
      else high = middle;
    }
    return this.#entries[low - 1]?.value ?? 0;
  }
}
