import { type Fingerprint, Hasher } from "../stores/hasher.ts";
import { MAX_KEY_LENGTH, type ShowKey, shorten } from "./shown-keys.ts";

const CAPACITY = 1000;
/** A power of two, and so far above the capacity that a search seldom takes a second step. */
const SLOTS = 8192;
const NO_SLOTS = new Uint16Array(SLOTS);

interface Entry {
  high: number;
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
  /** Those from `#size` on wait to be used again, so that a flood allocates nothing. */
  readonly #entries: Entry[] = [];
  #size = 0;
  /** A hash table of each entry's index plus one. A Map would cost a refusal a third of its time. */
  #slots = NO_SLOTS;

  constructor(show: ShowKey) {
    this.#show = show;
  }

  add(key: string, { high, low }: Fingerprint = this.#hash(key)): void {
    const slot = this.#find(high, low);
    if (this.#slots[slot] > 0) {
      const entry = this.#entries[this.#slots[slot] - 1];
      entry.count++;
      entry.weight++;
    } else if (this.#size < CAPACITY) this.#takeIn(slot, high, low, key);
    else this.#thinOut();
  }

  /** The most frequent keys as they are shown, the most frequent first. */
  top(size: number): { key: string; count: number }[] {
    return this.#entries
      .slice(0, this.#size)
      .sort((a, b) => b.count - a.count)
      .slice(0, size)
      .map(({ key, isShown, count }) => ({ key: isShown ? key : this.#show(key), count }));
  }

  #hash(key: string): Fingerprint {
    this.#hasher.hash(key);
    return this.#hasher;
  }

  /** The entry's slot, or the free slot where it would go. */
  #find(high: number, low: number): number {
    let slot = high & (SLOTS - 1);
    for (; this.#slots[slot] > 0; slot = (slot + 1) & (SLOTS - 1)) {
      const entry = this.#entries[this.#slots[slot] - 1];
      if (entry.high === high && entry.low === low) break;
    }
    return slot;
  }

  #takeIn(slot: number, high: number, low: number, key: string): void {
    if (this.#slots === NO_SLOTS) this.#slots = new Uint16Array(SLOTS);
    this.#entries[this.#size] ??= { high, low, count: 1, weight: 1, key, isShown: false };
    const entry = this.#entries[this.#size];
    entry.high = high;
    entry.low = low;
    entry.count = entry.weight = 1;
    entry.isShown = key.length > MAX_KEY_LENGTH;
    entry.key = entry.isShown ? shorten(this.#show(key)) : key;
    this.#slots[slot] = ++this.#size;
  }

  /** Takes one off each entry's weight, and lets go of those that have none left. */
  #thinOut(): void {
    const entries = this.#entries;
    this.#slots.fill(0);
    this.#size = 0;
    for (let index = 0; index < CAPACITY; index++) {
      const entry = entries[index];
      if (--entry.weight === 0) continue;
      entries[index] = entries[this.#size];
      entries[this.#size] = entry;
      this.#slots[this.#find(entry.high, entry.low)] = ++this.#size;
    }
  }
}
