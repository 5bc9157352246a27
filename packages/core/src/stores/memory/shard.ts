import { EMPTY_LIST, emptyList, type List } from "../../kernel/list.ts";
import type { Counts } from "../../kernel/types.ts";
import type { Fingerprint } from "../hasher.ts";
import { type Attachment, bytesOf, type LongLog, type Notes } from "./attachments.ts";
import { closed, type Handle, LogArena, sizeOf } from "./log-arena.ts";
import type { Usage } from "./usage.ts";

// A slot is 32 bytes, two to a cache line: a 64-bit fingerprint, and `expiresAt`, `used` and `extra` as doubles.
const WORDS = 8;
const DOUBLES = 4;

const enum Double {
  Expiry = 1,
  Used = 2,
  Extra = 3,
}

const enum Word {
  High = 1,
  // A counter with a short log has words in place of the last two doubles. They hold all that most decisions need,
  // which spares those a second cache miss in the arena.
  /** Or -1, if a figure is too large for its word. The arena has them then. */
  Used = 4,
  Extra = 5,
}

const IS_LITTLE_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 1;
/** The word for the log's handle, negated. It lies on the sign of the double `extra`, which is never negative. */
const LOG = IS_LITTLE_ENDIAN ? 7 : 6;
/** The word for how long before `expiresAt` the oldest entry was made. */
const AGE = IS_LITTLE_ENDIAN ? 6 : 7;

/**
 * The lowest byte of the expiry's double, which can be cleared at any time: its 53 bits are 41 for the time, 4 for the
 * worth, and these 8. A time after 2039 leaves the worth coarser.
 */
const SPARE_BYTE = IS_LITTLE_ENDIAN ? 8 : 15;

const WORTHS = 16;
const MIN_CAPACITY = 8;
const MAX_LOAD = 0.75;
// The free room at which logs are packed. A decision puts up with more than the sweeper does.
const SPARSE_IN_SWEEP = 0.25;
const SPARSE_IN_DECISION = 0.5;
// A shard starts on one shared free slot, so a store that is barely used stays small.
const NO_WORDS = new Int32Array(WORDS);
const NO_DOUBLES = new Float64Array(NO_WORDS.buffer);
const NO_BYTES = new Uint8Array(NO_WORDS.buffer);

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
  #bytes = NO_BYTES;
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
    while (
      words[slot * WORDS] !== 0 &&
      (words[slot * WORDS] !== low || words[slot * WORDS + Word.High] !== high)
    ) {
      if (++slot === this.capacity) slot = 0;
    }
    return slot;
  }

  /** Sets an entry on its way from memory. It writes, since a read would hold up the processor until it arrived. */
  prefetch(high: number): void {
    this.#bytes[this.#idealSlot(high) * 4 * WORDS + SPARE_BYTE] = 0;
  }

  holds(slot: number, high: number, low: number): boolean {
    return (
      slot < this.capacity &&
      this.#words[slot * WORDS] === low &&
      this.#words[slot * WORDS + Word.High] === high
    );
  }

  isFree(slot: number): boolean {
    return this.#words[slot * WORDS] === 0;
  }

  expiresAt(slot: number): number {
    return Math.floor(this.#doubles[slot * DOUBLES + Double.Expiry]);
  }

  /**
   * A whole number under `WORTHS`: how much it would matter to forget this entry. It is stored in the fractional part of
   * `expiresAt`, to keep a slot at 32 bytes.
   */
  worth(slot: number): number {
    return (this.#doubles[slot * DOUBLES + Double.Expiry] - this.expiresAt(slot)) * WORTHS;
  }

  /** Reads a counter and its short log, or gives what stands in for that. A free slot reads as all zeros. */
  read(slot: number, counter: Counts, log: List): LongLog | Notes | undefined {
    const doubles = this.#doubles;
    const at = slot * DOUBLES;
    counter.expiresAt = Math.floor(doubles[at + Double.Expiry]);
    if (this.#words[slot * WORDS + LOG] < 0) return this.#readWithLog(slot * WORDS, counter, log);
    counter.used = doubles[at + Double.Used];
    counter.extra = doubles[at + Double.Extra];
    log.length = log.room = 0;
    return counter.extra > 0 ? (this.attachment(slot) as LongLog | Notes | undefined) : undefined;
  }

  /** Returns whether the entry may have become heavier. */
  write(slot: number, counts: Omit<Counts, "generation">, log: List, worth: number): boolean {
    const { expiresAt } = counts;
    const doubles = this.#doubles;
    const words = this.#words;
    const at = slot * WORDS;
    doubles[slot * DOUBLES + Double.Expiry] = expiresAt + worth / WORTHS;
    if (expiresAt < this.nextExpiry) this.nextExpiry = expiresAt;
    const old = -words[at + LOG] | 0;
    const { used, extra } = counts;
    if (log.length === 0) {
      if (old > 0) this.#removeLog(slot);
      doubles[slot * DOUBLES + Double.Used] = used;
      // Adding 0 takes the sign off a -0.
      doubles[slot * DOUBLES + Double.Extra] = extra + 0;
      return false;
    }

    const inPlace = old > 0 ? closed(old, log) : 0;
    const handle = inPlace > 0 ? inPlace : this.#replaceLog(slot, log);
    const age = expiresAt - log.first;
    const fits = (used | 0) === used && (extra | 0) === extra && (age | 0) === age;
    if (!fits) this.#logs.writeHeader(handle, used, extra);
    words[at + Word.Used] = fits ? used : -1;
    words[at + Word.Extra] = extra;
    words[at + AGE] = age;
    words[at + LOG] = -handle;
    return inPlace === 0;
  }

  setWorth(slot: number, worth: number): void {
    this.#doubles[slot * DOUBLES + Double.Expiry] = this.expiresAt(slot) + worth / WORTHS;
  }

  /** Adds an entry that is not there, and gives its slot. */
  insert(high: number, low: number, now: number): number {
    if (this.size + 1 > this.capacity * MAX_LOAD) {
      this.#removeExpired(now);
      this.#resize();
    }
    const slot = this.find(high, low);
    this.#words[slot * WORDS] = low;
    this.#words[slot * WORDS + Word.High] = high;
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
      const ideal = this.#idealSlot(words[next * WORDS + Word.High]);
      const mustStay = gap < next ? gap < ideal && ideal <= next : gap < ideal || ideal <= next;
      if (mustStay) continue;
      for (let field = 0; field < WORDS; field++) words[gap * WORDS + field] = words[next * WORDS + field];
      if (attachments) attachments[gap] = attachments[next];
      gap = next;
    }
    for (let field = 0; field < WORDS; field++) words[gap * WORDS + field] = 0;
    if (attachments) attachments[gap] = undefined;
  }

  fingerprint(slot: number): Fingerprint {
    return { high: this.#words[slot * WORDS + Word.High], low: this.#words[slot * WORDS] };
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
    return this.#logOf(slot) > 0 || this.attachment(slot) !== undefined;
  }

  hasLog(slot: number): boolean {
    return this.#logOf(slot) > 0 || "root" in (this.attachment(slot) ?? {});
  }

  /** Moves a log's units into its newest entry. They then count for longer than they should, and never for less. */
  foldLog(slot: number): void {
    const counts = { expiresAt: 0, used: 0, extra: 0, generation: 0 };
    this.read(slot, counts, emptyList());
    counts.used += counts.extra;
    counts.extra = 0;
    this.write(slot, counts, EMPTY_LIST, this.worth(slot));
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
  #logOf(slot: number): Handle {
    return (0 - this.#words[slot * WORDS + LOG]) | 0;
  }

  #readWithLog(at: number, counter: Counts, log: List): undefined {
    const words = this.#words;
    const used = words[at + Word.Used];
    counter.used = used;
    counter.extra = words[at + Word.Extra];
    log.first = counter.expiresAt - words[at + AGE];
    this.#logs.open(-words[at + LOG] | 0, log);
    if (used < 0) this.#logs.readHeader(log, counter);
  }

  #removeLog(slot: number): void {
    if (this.#logOf(slot) <= 0) return;
    this.#logs.remove(this.#logOf(slot));
    this.#words[slot * WORDS + LOG] = 0;
  }

  #replaceLog(slot: number, log: List): Handle {
    this.#removeLog(slot);
    if (this.#logs.isFullFor(log) && this.#hasSparseLogs(SPARSE_IN_DECISION)) this.#packLogs();
    return this.#logs.add(log);
  }

  /** Packing walks every slot, so it waits until it frees a number for each. */
  #hasSparseLogs(part: number): boolean {
    return this.#logs.isSparse(part, this.capacity);
  }

  #packLogs(): void {
    const old = this.#logs;
    let held = 0;
    for (let slot = 0; slot < this.capacity; slot++) {
      if (this.#logOf(slot) > 0) held += sizeOf(this.#logOf(slot));
    }
    this.#logs = new LogArena(this.#usage, held + (held >> 4));
    for (let slot = 0; held > 0 && slot < this.capacity; slot++) {
      if (this.#logOf(slot) > 0) this.#words[slot * WORDS + LOG] = -this.#logs.adopt(old, this.#logOf(slot));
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
    this.#bytes = new Uint8Array(this.#words.buffer);
    this.#attachments = undefined;
  }

  #adopt(from: Int32Array, at: number, attachment: Attachment | undefined): void {
    const words = this.#words;
    const slot = this.find(from[at + 1], from[at]);
    for (let field = 0; field < WORDS; field++) words[slot * WORDS + field] = from[at + field];
    if (attachment) this.#attachmentsToWrite()[slot] = attachment;
    this.size++;
  }
}
