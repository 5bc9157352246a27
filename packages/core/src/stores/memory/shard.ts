import type { List } from "../../kernel/list.ts";
import type { Counts } from "../../kernel/types.ts";
import type { Fingerprint } from "../hasher.ts";
import { type Attachment, bytesOf, type LongLog, type Notes } from "./attachments.ts";
import { LogArena } from "./log-arena.ts";
import type { Usage } from "./usage.ts";

// A slot is 32 bytes, two to a cache line: a 64-bit fingerprint and three doubles. The last is the counter's `extra`,
// or for a counter with a short log the negated place of that log, where `extra` is then kept.
const WORDS = 8;
const DOUBLES = 4;
const WORTHS = 1024;
const MIN_CAPACITY = 8;
const MAX_LOAD = 0.75;
// The free room at which logs are packed. A decision puts up with more than the sweeper does.
const SPARSE_IN_SWEEP = 0.25;
const SPARSE_IN_DECISION = 0.5;
// A shard starts on one shared free slot, so a store that is barely used stays small.
const NO_WORDS = new Int32Array(WORDS);
const NO_DOUBLES = new Float64Array(NO_WORDS.buffer);

/**
 * A hash table with linear probing, small enough to resize in one go. An entry is known by its
 * fingerprint, `high` and `low`; `low` is never 0, which marks a free slot.
 */
export class Shard {
  size = 0;
  capacity = 1;
  /** How many times it has been split. */
  depth = 0;
  /** No entry expires before this. */
  nextExpiry: number = Infinity;
  /** By slot. Most shards never need it. */
  #attachments: (Attachment | undefined)[] | undefined;
  #words = NO_WORDS;
  #doubles = NO_DOUBLES;
  #logs: LogArena;
  readonly #usage: Usage;

  constructor(usage: Usage) {
    this.#usage = usage;
    this.#logs = new LogArena(usage);
  }

  /** The entry's slot, or the free slot where it would go. */
  find(high: number, low: number): number {
    const words = this.#words;
    let slot = this.#idealSlot(high);
    while (words[slot * WORDS] !== 0 && (words[slot * WORDS] !== low || words[slot * WORDS + 1] !== high)) {
      if (++slot === this.capacity) slot = 0;
    }
    return slot;
  }

  holds(slot: number, high: number, low: number): boolean {
    return (
      slot < this.capacity && this.#words[slot * WORDS] === low && this.#words[slot * WORDS + 1] === high
    );
  }

  isFree(slot: number): boolean {
    return this.#words[slot * WORDS] === 0;
  }

  expiresAt(slot: number): number {
    return Math.floor(this.#doubles[slot * DOUBLES + 1]);
  }

  /**
   * A whole number under `WORTHS`: how much it would matter to forget this entry. It is stored in the fractional part of
   * `expiresAt`, to keep a slot at 32 bytes.
   */
  worth(slot: number): number {
    return (this.#doubles[slot * DOUBLES + 1] - this.expiresAt(slot)) * WORTHS;
  }

  /** Reads a counter and its short log, or gives what stands in for that. A free slot reads as all zeros. */
  read(slot: number, counter: Counts, log: List): LongLog | Notes | undefined {
    const doubles = this.#doubles;
    const extra = doubles[slot * DOUBLES + 3];
    counter.expiresAt = Math.floor(doubles[slot * DOUBLES + 1]);
    counter.used = doubles[slot * DOUBLES + 2];
    if (extra < 0) {
      counter.extra = this.#logs.open(-extra | 0, log);
      return undefined;
    }
    counter.extra = extra;
    log.length = log.room = 0;
    return extra > 0 ? (this.attachment(slot) as LongLog | Notes | undefined) : undefined;
  }

  /** Returns whether the entry may have become heavier. */
  write(
    slot: number,
    { expiresAt, used, extra }: Omit<Counts, "generation">,
    log: List,
    worth: number,
  ): boolean {
    const doubles = this.#doubles;
    const stored = doubles[slot * DOUBLES + 3];
    doubles[slot * DOUBLES + 1] = expiresAt + worth / WORTHS;
    doubles[slot * DOUBLES + 2] = used;
    if (expiresAt < this.nextExpiry) this.nextExpiry = expiresAt;
    if (stored >= 0 && log.length === 0) doubles[slot * DOUBLES + 3] = extra;
    else if (stored >= 0 || !this.#logs.close(-stored | 0, log, extra)) {
      this.#replaceLog(slot, log, extra);
      return true;
    }
    return false;
  }

  setWorth(slot: number, worth: number): void {
    this.#doubles[slot * DOUBLES + 1] = this.expiresAt(slot) + worth / WORTHS;
  }

  /** Adds an entry that is not there, and gives its slot. */
  insert(high: number, low: number, now: number): number {
    if (this.size + 1 > this.capacity * MAX_LOAD) {
      this.#removeExpired(now);
      this.#resize();
    }
    const slot = this.find(high, low);
    this.#words[slot * WORDS] = low;
    this.#words[slot * WORDS + 1] = high;
    this.size++;
    this.#usage.add(1, 0);
    return slot;
  }

  remove(slot: number): void {
    const words = this.#words;
    const attachments = this.#attachments;
    this.#removeLog(slot);
    this.#usage.add(-1, -bytesOf(attachments?.[slot]));
    this.size--;

    // Later entries of the run move up into the gap, so that no search stops short of them.
    let gap = slot;
    for (let next = this.#after(gap); !this.isFree(next); next = this.#after(next)) {
      const ideal = this.#idealSlot(words[next * WORDS + 1]);
      const mustStay = gap < next ? gap < ideal && ideal <= next : gap < ideal || ideal <= next;
      if (mustStay) continue;
      for (let word = 0; word < WORDS; word++) words[gap * WORDS + word] = words[next * WORDS + word];
      if (attachments) attachments[gap] = attachments[next];
      gap = next;
    }
    for (let word = 0; word < WORDS; word++) words[gap * WORDS + word] = 0;
    if (attachments) attachments[gap] = undefined;
  }

  fingerprint(slot: number): Fingerprint {
    return { high: this.#words[slot * WORDS + 1], low: this.#words[slot * WORDS] };
  }

  attachment(slot: number): Attachment | undefined {
    return this.#attachments?.[slot];
  }

  attach(slot: number, attachment: Attachment | undefined): void {
    const old = this.#attachments?.[slot];
    if (attachment === old) return;
    this.#usage.add(0, bytesOf(attachment) - bytesOf(old));
    this.#attachmentsToWrite()[slot] = attachment;
  }

  /** Whether the entry holds memory beyond its slot. */
  hasWeight(slot: number): boolean {
    return this.#placeOfLog(slot) > 0 || this.attachment(slot) !== undefined;
  }

  hasLog(slot: number): boolean {
    return this.#placeOfLog(slot) > 0 || "root" in (this.attachment(slot) ?? {});
  }

  /** Moves a log's units into its newest entry. They then count for longer than they should, and never for less. */
  foldLog(slot: number): void {
    const doubles = this.#doubles;
    this.#removeLog(slot);
    doubles[slot * DOUBLES + 2] += doubles[slot * DOUBLES + 3];
    doubles[slot * DOUBLES + 3] = 0;
    this.attach(slot, undefined);
  }

  /** Moves the entries whose `low` has this bit to a new shard, and gives that. */
  split(bit: number): Shard {
    const sibling = new Shard(this.#usage);
    sibling.depth = ++this.depth;
    sibling.nextExpiry = this.nextExpiry;
    const words = this.#words;
    const attachments = this.#attachments;
    let leaving = 0;
    for (let at = 0; at < words.length; at += WORDS) if (words[at] & bit) leaving++;
    sibling.#allocate(leaving);
    this.#allocate(this.size - leaving);
    for (let at = 0; at < words.length; at += WORDS) {
      if (words[at] !== 0) (words[at] & bit ? sibling : this).#adopt(words, at, attachments?.[at / WORDS]);
    }
    sibling.#logs = this.#logs;
    sibling.#packLogs();
    this.#packLogs();
    return sibling;
  }

  needsSweep(now: number): boolean {
    return now >= this.nextExpiry || this.#hasSparseLogs(SPARSE_IN_SWEEP);
  }

  /** Drops what has expired, and gives back memory that is mostly unused. */
  sweep(now: number): void {
    this.#removeExpired(now);
    if (this.capacity > MIN_CAPACITY && this.size < this.capacity / 4) this.#resize();
    if (this.#hasSparseLogs(SPARSE_IN_SWEEP)) this.#packLogs();
  }

  /** It is above 0 only if the entry has a short log. */
  #placeOfLog(slot: number): number {
    return -this.#doubles[slot * DOUBLES + 3];
  }

  #removeLog(slot: number): void {
    const place = this.#placeOfLog(slot);
    if (place > 0) this.#doubles[slot * DOUBLES + 3] = this.#logs.remove(place | 0);
  }

  #replaceLog(slot: number, log: List, extra: number): void {
    this.#removeLog(slot);
    if (this.#logs.isFullFor(log) && this.#hasSparseLogs(SPARSE_IN_DECISION)) this.#packLogs();
    this.#doubles[slot * DOUBLES + 3] = log.length > 0 ? -this.#logs.add(log, extra) : extra;
  }

  /** Packing walks every slot, so it waits until it frees a number for each. */
  #hasSparseLogs(part: number): boolean {
    return this.#logs.isSparse(part, this.capacity);
  }

  #packLogs(): void {
    const old = this.#logs;
    let held = 0;
    for (let slot = 0; slot < this.capacity; slot++) {
      if (this.#placeOfLog(slot) > 0) held += old.sizeAt(this.#placeOfLog(slot));
    }
    this.#logs = new LogArena(this.#usage, held + (held >> 4));
    for (let slot = 0; held > 0 && slot < this.capacity; slot++) {
      const place = this.#placeOfLog(slot);
      if (place > 0) this.#doubles[slot * DOUBLES + 3] = -this.#logs.adopt(old, place | 0);
    }
  }

  #idealSlot(high: number): number {
    // A shard has fewer than 65,536 slots, so the product fits.
    return Math.imul(high >>> 16, this.capacity) >>> 16;
  }

  #after(slot: number): number {
    return slot + 1 === this.capacity ? 0 : slot + 1;
  }

  #attachmentsToWrite(): (Attachment | undefined)[] {
    this.#attachments ??= new Array(this.capacity).fill(undefined);
    return this.#attachments;
  }

  #removeExpired(now: number): void {
    if (now < this.nextExpiry) return;
    let nextExpiry = Infinity;
    // Backwards from a free slot, which no run crosses, so that a removal has only survivors to move.
    let slot = 0;
    while (!this.isFree(slot)) slot++;
    for (let left = this.capacity; left > 0; left--) {
      slot = (slot === 0 ? this.capacity : slot) - 1;
      while (!this.isFree(slot) && this.expiresAt(slot) <= now) this.remove(slot);
      if (!this.isFree(slot)) nextExpiry = Math.min(nextExpiry, this.expiresAt(slot));
    }
    this.nextExpiry = nextExpiry;
  }

  #resize(): void {
    const words = this.#words;
    const attachments = this.#attachments;
    this.#allocate(this.size);
    for (let at = 0; at < words.length; at += WORDS) {
      if (words[at] !== 0) this.#adopt(words, at, attachments?.[at / WORDS]);
    }
  }

  /** Starts afresh, with room for this many entries and some more. */
  #allocate(size: number): void {
    // A large table grows by a quarter to stay dense. A small one can afford to double.
    this.capacity = Math.max(MIN_CAPACITY, Math.ceil(size / (size < 512 ? 0.375 : 0.6)));
    this.size = 0;
    this.#words = new Int32Array(this.capacity * WORDS);
    this.#doubles = new Float64Array(this.#words.buffer);
    this.#attachments = undefined;
  }

  #adopt(from: Int32Array, at: number, attachment: Attachment | undefined): void {
    const words = this.#words;
    const slot = this.find(from[at + 1], from[at]);
    for (let word = 0; word < WORDS; word++) words[slot * WORDS + word] = from[at + word];
    if (attachment) this.#attachmentsToWrite()[slot] = attachment;
    this.size++;
  }
}
