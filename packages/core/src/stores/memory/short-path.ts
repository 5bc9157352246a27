// A shortcut past a claim's steps and the kernel's `decide`, for the commonest check: it stands alone and only counts,
// and its caller has no status. It calls the algorithm itself, and has few parts, since V8 inlines only
// so much into one function.
import { MOST_NUMBERS } from "../../kernel/list.ts";
import { untilWhole } from "../../kernel/reset-time.ts";
import type { Check, Fit, Refusal } from "../contract.ts";
import type { Fingerprint } from "../hasher.ts";
import { fitOf, refusalOf } from "../results.ts";
import { MemoryClaim } from "./memory-claim.ts";
import type { Shard } from "./shard.ts";
import { Worth, worthOf } from "./table.ts";
import type { Tables } from "./tables.ts";

export class ShortPath {
  readonly #tables: Tables;
  readonly #caller: Fingerprint;
  readonly #now: () => number;
  /** It never has details or a status. */
  readonly #claim: MemoryClaim;

  constructor(tables: Tables, caller: Fingerprint, instances: number, now: () => number) {
    this.#tables = tables;
    this.#caller = caller;
    this.#now = now;
    this.#claim = new MemoryClaim(tables, caller, instances);
  }

  /** For the caller whom the hasher has just been given. Gives undefined, having changed nothing, if it does not apply. */
  consume(check: Check, generation: number): Fit | Refusal | undefined {
    const claim = this.#claim;
    const { cost } = check;
    if (cost === 0 || check.provisional === true || check.calendar !== undefined) return undefined;
    claim.serve(check.quota);
    if (!claim.onlyCounts) return undefined;

    const { algorithm, counter, quota, salt } = claim;
    const { table, list } = counter;
    const caller = this.#caller;
    const high = caller.high ^ salt.high;
    const low = (caller.low ^ salt.low) | 1;
    const shard = table.shardOf(low);
    // Reading the clock passes the time that the slot takes to arrive.
    shard.prefetch(high);
    const now = this.#now();
    const slot = shard.find(high, low);
    const attachment = shard.read(slot, counter, list);
    if (now < claim.carriesUntil || table.statusAt(caller, now) !== undefined) return undefined;
    counter.log = list;
    // The counter's own steps see to pages: this caller's, those that the charge adds, or the last caller's.
    const hasPages = attachment !== undefined || list.length >= MOST_NUMBERS || counter.height > 0;
    if (hasPages) counter.hold(high, low, shard, slot, attachment);
    if (attachment !== undefined && counter.keepsNotes) return undefined;

    const { capacity } = quota;
    const used = algorithm.advance(counter, quota, now) + cost;
    const mustWait = algorithm.waitsWithRoom && algorithm.waitFor(counter, quota, now, cost) > 0;
    if (used > capacity || mustWait) return this.#refuse(check, shard, slot, used - cost, now);

    claim.delayMs = 0;
    algorithm.charge(claim, now, cost);
    counter.generation = generation;
    const waitMs = used < capacity ? 0 : algorithm.waitFor(counter, quota, now, 1);
    const worth = worthOf(used, capacity);
    if (hasPages) counter.save(worth, now);
    else if (shard.isFree(slot)) {
      this.#tables.put(table, high, low, { counts: counter, log: counter.log, attachment, worth }, now);
    } else if (shard.write(slot, counter, counter.log, worth)) this.#tables.makeRoomForBytes(table, now);
    const resetMs = untilWhole(quota, counter, now);
    return fitOf(check, counter, capacity, capacity - used, resetMs, waitMs, claim.delayMs);
  }

  /** A ban, a cost that can never fit, and an overage or a delay that has room are all left to `decide`. */
  #refuse(check: Check, shard: Shard, slot: number, used: number, now: number): Refusal | undefined {
    const { algorithm, counter, quota } = this.#claim;
    if (quota.ban !== undefined || check.cost > quota.capacity) return undefined;
    const waitMs = algorithm.waitFor(counter, quota, now, check.cost);
    if (waitMs === 0) return undefined;
    shard.setWorth(slot, Worth.Refused);
    return refusalOf(check, this.#caller, quota.capacity, used, untilWhole(quota, counter, now), waitMs);
  }
}
