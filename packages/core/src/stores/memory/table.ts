import { Shard, type Totals } from "./shard.ts";

/** Resizing or sweeping a shard of this many keys takes well under a millisecond. */
const KEYS_PER_SHARD = 8192;
const SWEEP_EVERY_MS = 100;
const SLOTS_PER_SWEEP = 50_000;
const MIN_SAMPLE = 5;
const MAX_SAMPLE = 32;

/** An entry's worth rises with its use up to `Exhausted`. Those of callers being turned away are worth most. */
export const enum Worth {
  Exhausted = 0.75,
  Refused = 0.875,
  Blocked = 0.9375,
}

/** All of a store's shards, kept within their bounds. */
export class Table {
  readonly totals: Totals = { keys: 0, logEntries: 0 };
  readonly #shards: Shard[];
  readonly #maxKeys: number;
  readonly #maxLogEntries: number;
  readonly #now: () => number;
  #sweeper: NodeJS.Timeout | undefined;
  #sweptLast = 0;

  constructor(maxKeys: number, now: () => number) {
    const count = 2 ** Math.ceil(Math.log2(Math.ceil(maxKeys / KEYS_PER_SHARD)));
    this.#shards = Array.from({ length: count }, () => new Shard(this.totals));
    this.#maxKeys = maxKeys;
    this.#maxLogEntries = Math.max(1_000_000, 8 * maxKeys);
    this.#now = now;
  }

  shardOf(low: number): Shard {
    return this.#shards[(low >>> 1) & (this.#shards.length - 1)];
  }

  /** Adds an entry, forgetting another if the table is full, and gives its slot. */
  insert(shard: Shard, high: number, low: number, now: number): number {
    if (this.totals.keys >= this.#maxKeys) evict(shard, now);
    this.#sweeper ??= sweepWhileInUse(new WeakRef(this));
    return shard.insert(high, low, now);
  }

  /** Past the bound on log entries, forgets the least used of a sample of the shard's logs. */
  boundLogs(shard: Shard): void {
    if (this.totals.logEntries <= this.#maxLogEntries) return;
    const slots: number[] = [];
    const start = Math.floor(Math.random() * shard.capacity);
    for (let step = 0; step < shard.capacity && slots.length < MAX_SAMPLE; step++) {
      const slot = (start + step) % shard.capacity;
      if (shard.attachment(slot)?.log) slots.push(slot);
    }
    if (slots.length > 0) shard.remove(slots.reduce((a, b) => (shard.worth(b) < shard.worth(a) ? b : a)));
  }

  /** One step of the round through the shards. Returns whether there is anything left to expire. */
  sweep(): boolean {
    const now = this.#now();
    let budget = SLOTS_PER_SWEEP;
    for (let visited = 0; visited < this.#shards.length && budget > 0; visited++) {
      this.#sweptLast = (this.#sweptLast + 1) % this.#shards.length;
      const shard = this.#shards[this.#sweptLast];
      if (now < shard.nextExpiry) continue;
      budget -= shard.capacity;
      shard.sweep(now);
    }
    if (this.totals.keys === 0) this.#sweeper = undefined;
    return this.totals.keys > 0;
  }
}

/** The timer keeps alive neither the process nor a table that nobody else holds. */
function sweepWhileInUse(table: WeakRef<Table>): NodeJS.Timeout {
  const timer = setInterval(() => table.deref()?.sweep() || clearInterval(timer), SWEEP_EVERY_MS);
  return timer.unref();
}

/** Forgets the entry of least worth in a random sample. It looks further if all that it has seen are exhausted. */
function evict(shard: Shard, now: number): void {
  if (shard.size === 0) return;
  let victim = 0;
  let least = 1;
  for (let seen = 0; seen < (least < Worth.Exhausted ? MIN_SAMPLE : MAX_SAMPLE) && least >= 0; ) {
    const slot = Math.floor(Math.random() * shard.capacity);
    if (shard.isFree(slot)) continue;
    seen++;
    const worth = shard.expiresAt(slot) <= now ? -1 : shard.worth(slot);
    if (worth < least) {
      least = worth;
      victim = slot;
    }
  }
  shard.remove(victim);
}
