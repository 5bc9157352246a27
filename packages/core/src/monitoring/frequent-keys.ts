import { hash } from "node:crypto";

const CAPACITY = 1000;
const MAX_KEY_LENGTH = 256;

/**
 * Finds the most frequent keys of a stream in fixed memory (Misra and Gries). It holds every key with
 * more than a thousandth of the stream, and counts each from when it was last taken in.
 */
export class FrequentKeys {
  #entries = new Map<string, { count: number; weight: number }>();

  add(key: string): void {
    const held = key.length > MAX_KEY_LENGTH ? shorten(key) : key;
    const entry = this.#entries.get(held);
    if (entry) {
      entry.count++;
      entry.weight++;
    } else if (this.#entries.size < CAPACITY) {
      this.#entries.set(held, { count: 1, weight: 1 });
    } else {
      const kept = new Map<string, { count: number; weight: number }>();
      for (const [other, survivor] of this.#entries) if (--survivor.weight > 0) kept.set(other, survivor);
      this.#entries = kept;
    }
  }

  list(): { key: string; count: number }[] {
    return Array.from(this.#entries, ([key, { count }]) => ({ key, count }));
  }
}

/** The start is copied, since a slice would keep the whole key alive. */
function shorten(key: string): string {
  return `${Buffer.from(key.slice(0, 64))}…${hash("sha256", key).slice(0, 12)}`;
}
