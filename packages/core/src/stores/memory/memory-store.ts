import { setImmediate as nextTurn } from "node:timers/promises";
import { invalid } from "../../config/error.ts";
import { checkFields } from "../../config/fields.ts";
import { readFunction, readInstances, readWhole } from "../../config/values.ts";
import { amend } from "../../kernel/amend.ts";
import { decide } from "../../kernel/decide.ts";
import { alwaysCharges, decides } from "../../kernel/operations.ts";
import { Operation } from "../../kernel/types.ts";
import {
  type Check,
  type Fit,
  type FoundBlock,
  type Quota,
  type Refusal,
  type Result,
  STORE,
  type Store,
  type StoreStats,
} from "../contract.ts";
import { type Fingerprint, Hasher } from "../hasher.ts";
import { blankResult, revised, unnamedKey } from "../results.ts";
import { shareOf } from "./local-quota.ts";
import { MemoryClaim } from "./memory-claim.ts";
import { Resets } from "./resets.ts";
import { blockedIn } from "./rule-table.ts";
import { ShortPath } from "./short-path.ts";
import { Tables } from "./tables.ts";
import { warnIfOneOfSeveralWorkers } from "./workers.ts";

export interface MemoryStoreOptions {
  /**
   * The most counters held, at about 50 bytes each, and up to 100 more on average for logs and bans. When full, it
   * forgets callers of the rule that is filling it: expired ones first, exhausted or blocked ones last.
   * @defaultValue 2,000,000
   */
  maxKeys?: number;
  /**
   * How many processes share the traffic. Each enforces `limit / instances`, rounded down, at least 1.
   * @defaultValue 1
   */
  instances?: number;
  /**
   * The clock in epoch milliseconds, for tests.
   * @defaultValue `Date.now`
   */
  now?: () => number;
}

/** Counts in this process. */
export function memoryStore(options: MemoryStoreOptions = {}): Store {
  checkFields("", options, ["maxKeys", "instances", "now"]);
  if (options.instances === undefined) warnIfOneOfSeveralWorkers();
  return new MemoryStore(
    readWhole("maxKeys", options.maxKeys ?? 2_000_000, 1, 100_000_000),
    readInstances(options.instances ?? 1),
    options.now === undefined ? () => Date.now() : wholeClock(readFunction("now", options.now)),
  );
}

function wholeClock(now: () => number): () => number {
  const sample = now();
  if (!Number.isFinite(sample)) throw invalid("INVALID_OPTION", "now", sample, "to give epoch milliseconds");
  return () => Math.floor(now());
}

class MemoryStore implements Store {
  readonly [STORE] = true;
  readonly type = "memory";
  readonly keyspace = { holder: this, prefix: "" };
  readonly now: () => number;
  readonly #hasher = new Hasher();
  readonly #resets = new Resets();
  readonly #tables: Tables;
  readonly #instances: number;
  readonly #shortPath: ShortPath;
  /** One for each check of an operation. They are used again and again, so that a decision allocates none. */
  readonly #claims: MemoryClaim[] = [];

  constructor(maxKeys: number, instances: number, now: () => number) {
    this.now = now;
    this.#tables = new Tables(maxKeys, now);
    this.#instances = instances;
    this.#shortPath = new ShortPath(this.#tables, this.#hasher, instances, now);
  }

  run(operation: Operation, checks: readonly Check[]): Result[] {
    const now = this.now();
    return decides(operation)
      ? this.#decideAll(operation, checks, now)
      : this.#runEach(operation, checks, now);
  }

  consume(check: Check): Fit | Refusal | Result[] {
    this.#hasher.hash(check.key);
    return this.#shortPath.consume(check, this.#resets.count) ?? this.#decideHashed(check);
  }

  async *findBlocked(rules: readonly Quota[]): AsyncIterable<FoundBlock> {
    for (const quota of rules) {
      const table = this.#tables.find(quota);
      if (!table || table.statusesUntil <= this.now()) continue;
      for (const [index, shard] of table.shards.entries()) {
        if (index > 0) await nextTurn();
        for (const { caller, status } of blockedIn(shard, this.now())) {
          const key = status.shownKey || unnamedKey(`${caller.high} ${caller.low}`);
          yield {
            rule: quota.name,
            key,
            until: status.blockedUntil,
            reset: async () => this.#reset(quota, caller),
          };
        }
      }
    }
  }

  async resetAll(rules: readonly Quota[]): Promise<void> {
    for (const quota of rules) {
      this.#tables.drop(quota);
      this.#resets.noteAll(quota);
    }
  }

  stats(): StoreStats {
    return { type: this.type, healthy: true, keys: this.#tables.usage.keys, calls: 0, outages: 0 };
  }

  async flush(): Promise<void> {}

  /** Loads a claim for the caller whom the hasher has just been given. */
  #load(index: number, check: Check, now: number): MemoryClaim {
    this.#claims[index] ??= new MemoryClaim(this.#tables, this.#hasher, this.#instances);
    const claim = this.#claims[index];
    claim.find(check.quota, this.#resets.generationFor(check, this.#hasher));
    claim.prepare(check, now);
    return claim;
  }

  #decideHashed(check: Check): Result[] {
    const now = this.now();
    const claim = this.#load(0, check, now);
    return [claim.save(check, decide(Operation.Consume, this.#claims, 1, now), now)];
  }

  #decideAll(operation: Operation, checks: readonly Check[], now: number): Result[] {
    const claims = this.#claims;
    for (let index = 0; index < checks.length; index++) {
      const check = checks[index];
      if (index === 0 || check.key !== checks[index - 1].key) this.#hasher.hash(check.key);
      this.#load(index, check, now);
    }
    const charged = decide(operation, claims, checks.length, now);
    return checks.map((check, index) => claims[index].save(check, charged, now));
  }

  #runEach(operation: Operation, checks: readonly Check[], now: number): Result[] {
    return checks.map((check) => this.#runAlone(operation, check, now));
  }

  #runAlone(operation: Operation, check: Check, now: number): Result {
    const caller = this.#hasher;
    caller.hash(check.key);
    if (operation === Operation.Reset) {
      this.#reset(check.quota, caller);
      return blankResult(check);
    }
    if (operation === Operation.FindWindow) {
      const windowMs = this.#tables.find(check.quota)?.findWindow(check, caller, now) ?? 0;
      return revised(blankResult(check), { windowMs });
    }
    const claim = this.#load(0, check, now);
    if (operation === Operation.Override)
      claim.details = { ...check, limit: shareOf(check.limit as number, this.#instances) };
    // The shown key changes what a status weighs, which the table notices only in a new one.
    if (operation === Operation.Block) claim.status &&= { ...claim.status };
    amend(operation, claim, now);
    return claim.save(check, alwaysCharges(operation), now);
  }

  #reset(quota: Quota, caller: Fingerprint): void {
    this.#tables.find(quota)?.reset(caller, this.now());
    this.#resets.note(quota, caller);
  }
}
