import { Hasher } from "../stores/hasher.ts";
import { MAX_KEY_LENGTH, type ShowKey, shorten } from "./shown-keys.ts";

const CAPACITY = 1000;

interface Entry {
  /** The other half of the key's fingerprint. */
  low: number;
  count: number;
  weight: number;
  key: string;
  /** Set if the key is too long to hold, and `key` is how it appears. Only a whole key can be shown. */
  isShown: boolean;
}

/**
 * Finds the most frequent keys of a stream in fixed memory (Misra and Gries). It holds every key with
 * more than a thousandth of the stream, and counts each from when it was last taken in.
 */
export class FrequentKeys {
  readonly #show: ShowKey;
  readonly #hasher = new Hasher();
  /** By half of their fingerprints. A Map takes twice as long over a string that it has not seen. */
  #entries = new Map<number, Entry>();

  constructor(show: ShowKey) {
    this.#show = show;
  }

  add(key: string): void {
    this.#hasher.hash(key);
    const { high, low } = this.#hasher;
    const entry = this.#entries.get(high);
    if (entry === undefined) this.#takeIn(high, low, key);
    else if (entry.low === low) {
      entry.count++;
      entry.weight++;
    }
  }

  /** The most frequent keys as they are shown, the most frequent first. */
  top(size: number): { key: string; count: number }[] {
    return [...this.#entries.values()]
      .sort((a, b) => b.count - a.count)
      .slice(0, size)
      .map(({ key, isShown, count }) => ({ key: isShown ? key : this.#show(key), count }));
  }

  #takeIn(high: number, low: number, whole: string): void {
    if (this.#entries.size < CAPACITY) {
      const isShown = whole.length > MAX_KEY_LENGTH;
      const key = isShown ? shorten(this.#show(whole)) : whole;
      this.#entries.set(high, { low, count: 1, weight: 1, key, isShown });
      return;
    }
    const kept = new Map<number, Entry>();
    this.#entries.forEach((survivor, other) => {
      if (--survivor.weight > 0) kept.set(other, survivor);
    });
    this.#entries = kept;
  }
}
