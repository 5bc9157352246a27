import type { Log } from "../../kernel/types.ts";

/** A log as pairs of numbers in one array. */
export class ArrayLog implements Log {
  #pairs: number[] = [];
  #start = 0;

  size(): number {
    return (this.#pairs.length - this.#start) / 2;
  }

  timeAt(index: number): number {
    return this.#pairs[this.#start + 2 * index];
  }

  totalBefore(index: number): number {
    return this.#pairs[this.#start + 2 * index + 1];
  }

  put(index: number, time: number, totalBefore: number): void {
    this.#pairs[this.#start + 2 * index] = time;
    this.#pairs[this.#start + 2 * index + 1] = totalBefore;
  }

  keep(from: number, to: number): void {
    if (to < this.size()) this.#pairs.length = this.#start + 2 * to;
    this.#start += 2 * from;
    // Copying only once half of the array is dead costs a constant time for each entry.
    if (2 * this.#start > this.#pairs.length) {
      this.#pairs = this.#pairs.slice(this.#start);
      this.#start = 0;
    }
  }
}
