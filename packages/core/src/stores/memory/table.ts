import { Shard } from "./shard.ts";
import { Usage } from "./usage.ts";

/** Resizing, splitting or sweeping a shard of this many keys takes well under a millisecond. */
const MAX_KEYS_PER_SHARD = 12_000;
const MIN_SAMPLE = 5;
const MAX_SAMPLE = 32;

/** An entry's worth rises with its use up to `Exhausted`. Those of callers being turned away are worth most. */
export const enum Worth {
  Exhausted = 12,
  Refused = 14,
  Blocked = 15,
}

/** There are few steps, and the root keeps light callers apart. */
export function worthOf(used: number, capacity: number): number {
  return used < capacity ? (Worth.Exhausted * Math.sqrt(used / capacity)) | 0 : Worth.Exhausted;
}

/** A hash table that grows a shard at a time (extendible hashing), so that no call pays for moving all of it. */
export class Table {
  readonly usage: Usage;
  readonly shards: Shard[];
  /** By the bits of `low` above the first. A shard that has been split less often than others stands in it repeatedly. */
  #directory: Shard[];

  constructor(whole: Usage) {
    this.usage = new Usage(whole);
    this.shards = [new Shard(this.usage)];
    this.#directory = [...this.shards];
  }

  shardOf(low: number): Shard {
    return this.#directory[(low >>> 1) & (this.#directory.length - 1)];
  }

  /** The shard for a new entry. */
  shardWithRoom(low: number): Shard {
    const shard = this.shardOf(low);
    if (shard.size < MAX_KEYS_PER_SHARD) return shard;
    const bit = 1 << shard.depth;
    if (bit === this.#directory.length) this.#directory = [...this.#directory, ...this.#directory];
    const sibling = shard.split(bit << 1);
    this.shards.push(sibling);
    this.#directory = this.#directory.map((other, index) =>
      other === shard && index & bit ? sibling : other,
    );
    return this.shardOf(low);
  }

  /** Lets go of every entry, for good. A claim may still point to the table. */
  discard(): void {
    this.shards.length = this.#directory.length = 0;
  }

  remove(high: number, low: number): void {
    const shard = this.shardOf(low);
    const slot = shard.find(high, low);
    if (!shard.isFree(slot)) shard.remove(slot);
  }

  /**
   * Forgets the entry of least worth in a random sample, and looks further if all that it has seen are exhausted.
   * With `forBytes`, it picks among those that have a log or an attachment, and only folds a log.
   */
  evict(now: number, forBytes: boolean): void {
    const start = Math.floor(Math.random() * this.shards.length);
    for (let step = 0; step < this.shards.length; step++) {
      const shard = this.shards[(start + step) % this.shards.length];
      const victim = shard.size > 0 ? leastOfSample(shard, now, forBytes) : undefined;
      if (victim === undefined) continue;
      const canFold = forBytes && shard.hasLog(victim) && now < shard.expiresAt(victim);
      return canFold ? shard.foldLog(victim) : shard.remove(victim);
    }
  }
}

function leastOfSample(shard: Shard, now: number, forBytes: boolean): number | undefined {
  let victim: number | undefined;
  let least = Infinity;
  const isCandidate = (slot: number): boolean => (forBytes ? shard.hasWeight(slot) : !shard.isFree(slot));
  for (let seen = 0; seen < (least < Worth.Exhausted ? MIN_SAMPLE : MAX_SAMPLE) && least >= 0; seen++) {
    let slot = Math.floor(Math.random() * shard.capacity);
    for (let left = shard.capacity; !isCandidate(slot); slot = (slot + 1) % shard.capacity) {
      if (--left === 0) return undefined;
    }
    const worth = shard.expiresAt(slot) <= now ? -1 : shard.worth(slot);
    if (worth < least) {
      least = worth;
      victim = slot;
    }
  }
  return victim;
}
