import { EMPTY_LIST, emptyList, type List, MOST_NUMBERS } from "../../kernel/list.ts";
import type { Counts } from "../../kernel/types.ts";
import type { Quota } from "../contract.ts";
import type { Attachment } from "./attachments.ts";
import { RuleTable } from "./rule-table.ts";
import { Usage } from "./usage.ts";

/** Logs and statuses may take this much for each of `maxKeys`, and in any case enough for a few of the longest logs. */
const BYTES_PER_KEY = 100;
const MIN_BYTES = 16_000_000;
/** However a rule is flooded, it keeps this part of an even share of the store. */
const LEAST_SHARE = 1 / 4;
const SWEEP_EVERY_MS = 100;
const SLOTS_PER_SWEEP = 50_000;

interface Entry {
  counts: Omit<Counts, "generation">;
  log: List;
  attachment: Attachment | undefined;
  worth: number;
}

/** A table for each rule, kept within the store's bounds between them, and swept of what has expired. */
export class Tables {
  readonly usage: Usage = new Usage();
  readonly #byRule = new Map<string, RuleTable>();
  readonly #most: { keys: number; bytes: number };
  readonly #now: () => number;
  readonly #lists: List[] = [];
  #sweeper: NodeJS.Timeout | undefined;
  /** A round through all the shards, which each sweep takes a little further. */
  #round: Generator<void> | undefined;

  constructor(maxKeys: number, now: () => number) {
    this.#most = { keys: maxKeys, bytes: Math.max(MIN_BYTES, BYTES_PER_KEY * maxKeys) };
    this.#now = now;
  }

  /** A list to point at one log after another during an operation. */
  lendList(): List {
    const list = emptyList(new Float64Array(MOST_NUMBERS));
    this.#lists.push(list);
    return list;
  }

  find({ recordName }: Quota): RuleTable | undefined {
    return this.#byRule.get(recordName);
  }

  open(quota: Quota): RuleTable {
    const table = this.find(quota) ?? new RuleTable(this.usage);
    this.#byRule.set(quota.recordName, table);
    this.#sweeper ??= sweepWhileInUse(new WeakRef(this));
    return table;
  }

  drop(quota: Quota): void {
    const table = this.find(quota);
    if (!table) return;
    table.isRetired = true;
    table.discard();
    this.#byRule.delete(quota.recordName);
    this.usage.add(-table.usage.keys, -table.usage.bytes);
  }

  /** Adds, replaces or removes an entry, and forgets others if the store has no room for it. */
  put(
    table: RuleTable,
    high: number,
    low: number,
    { counts, log, attachment, worth }: Entry,
    now: number,
  ): void {
    if (counts.expiresAt <= now) return table.remove(high, low);
    let shard = table.shardOf(low);
    let slot = shard.find(high, low);
    if (shard.isFree(slot)) {
      if (this.usage.keys >= this.#most.keys) this.#evictFor(table, "keys", now);
      shard = table.shardWithRoom(low);
      slot = shard.insert(high, low, now);
    }
    shard.write(slot, counts, log, worth);
    shard.attach(slot, attachment);
    this.makeRoomForBytes(table, now);
  }

  /** Forgets entries while what this table has just taken on leaves the store too heavy. */
  makeRoomForBytes(table: RuleTable, now: number): void {
    while (this.usage.bytes > this.#most.bytes) this.#evictFor(table, "bytes", now);
  }

  /** Takes the round a step further. Returns whether there is anything left to expire. */
  sweep(): boolean {
    // Otherwise each would keep alive the arena that it last pointed into.
    for (const list of this.#lists) list.numbers = EMPTY_LIST.numbers;
    this.#round ??= this.#sweepAll();
    if (this.#round.next().done) this.#round = undefined;
    if (this.#byRule.size > 0) return true;
    this.#sweeper = undefined;
    return false;
  }

  /** The rule that has added most since the store became full pays, so a flood displaces only its own callers. */
  #evictFor(adding: RuleTable, measure: "keys" | "bytes", now: number): void {
    // Capped, so that an old overflow does not make a rule pay for all of a later flood under another.
    adding.pressure = Math.min(adding.pressure + 1, this.#most.keys / 8);
    const least = (this.#most[measure] * LEAST_SHARE) / this.#byRule.size;
    let victim = adding;
    for (const table of this.#byRule.values()) {
      if (table.usage[measure] <= least) continue;
      if (victim.usage[measure] <= least || table.pressure > victim.pressure) victim = table;
    }
    victim.evict(now, measure === "bytes");
  }

  *#sweepAll(): Generator<void> {
    const hasRoom = this.usage.keys < 0.9 * this.#most.keys && this.usage.bytes < 0.9 * this.#most.bytes;
    let now = this.#now();
    let slots = 0;
    for (const [name, table] of this.#byRule) {
      if (hasRoom) table.pressure = 0;
      for (const shard of table.shards) {
        if (!shard.needsSweep(now)) continue;
        slots += shard.capacity;
        shard.sweep(now);
        if (slots < SLOTS_PER_SWEEP) continue;
        yield;
        if (table.isRetired) return;
        now = this.#now();
        slots = 0;
      }
      table.isRetired = table.usage.keys === 0;
      if (table.isRetired) this.#byRule.delete(name);
    }
  }
}

/** The timer keeps alive neither the process nor a store that nobody else holds. */
function sweepWhileInUse(tables: WeakRef<Tables>): NodeJS.Timeout {
  const timer = setInterval(() => tables.deref()?.sweep() || clearInterval(timer), SWEEP_EVERY_MS);
  return timer.unref();
}
