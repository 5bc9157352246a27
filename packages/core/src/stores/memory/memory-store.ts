import { invalid } from "../../config/error.ts";
import { checkFields } from "../../config/fields.ts";
import { readFunction, readWhole } from "../../config/values.ts";
import { keepsLog } from "../../kernel/algorithms/index.ts";
import { apply } from "../../kernel/apply.ts";
import { report } from "../../kernel/report.ts";
import { type Counter, type Operation, Verdict } from "../../kernel/types.ts";
import {
  blankCounter,
  type Check,
  type RuleQuota,
  type Store,
  type StoreObserver,
  type StoreStats,
} from "../store.ts";
import { ArrayLog } from "./array-log.ts";
import { Hasher } from "./hasher.ts";
import { localQuotas } from "./local-quota.ts";
import { Table, Worth } from "./table.ts";

export interface MemoryStoreOptions {
  /**
   * The most counters held, at about 50 bytes each. When full, it forgets the least used of a random
   * sample: expired ones first, exhausted or blocked ones last.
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
  return new MemoryStore(
    readWhole("maxKeys", options.maxKeys ?? 2_000_000, 1, 100_000_000),
    readWhole("instances", options.instances ?? 1, 1, 1_000_000),
    options.now === undefined ? () => Date.now() : wholeClock(readFunction("now", options.now)),
  );
}

function wholeClock(now: () => number): () => number {
  const sample = now();
  if (!Number.isFinite(sample)) throw invalid("INVALID_OPTION", "now", sample, "to give epoch milliseconds");
  return () => Math.floor(now());
}

/** Where one check's entries are while the kernel works on them. They are reused, so a decision allocates none. */
interface Workspace {
  counter: Counter;
  home: Counter;
  /** The hash of the caller's key, which a series' salt turns into a fingerprint. */
  high: number;
  low: number;
  slot: number;
}

class MemoryStore implements Store {
  readonly type = "memory";
  readonly unnamed = new Set<string>();
  readonly observers = new Set<StoreObserver>();
  readonly #hasher = new Hasher();
  readonly #workspaces: Workspace[] = [];
  readonly #table: Table;
  readonly now: () => number;
  readonly #localQuota: (quota: RuleQuota) => RuleQuota;
  /** No standing outlives this, so most stores never look for one. */
  #standingsUntil = 0;

  constructor(maxKeys: number, instances: number, now: () => number) {
    this.#table = new Table(maxKeys, now);
    this.now = now;
    this.#localQuota = localQuotas(instances);
  }

  run(operation: Operation, checks: Check[]): undefined {
    const now = this.now();
    const workspaces = this.#workspaces;
    while (workspaces.length < checks.length) {
      workspaces.push({ counter: blankCounter(), home: blankCounter(), high: 0, low: 0, slot: 0 });
    }
    for (let index = 0; index < checks.length; index++) {
      const check = checks[index];
      if (index === 0 || check.key !== checks[index - 1].key) this.#hasher.hash(check.key);
      this.#load(check, workspaces[index], now);
    }
    apply(operation, checks, checks.length, now);
    for (let index = 0; index < checks.length; index++) {
      report(operation, checks[index], now);
      this.#save(checks[index], workspaces[index], now);
    }
  }

  stats(): StoreStats {
    return { type: this.type, healthy: true, keys: this.#table.totals.keys, calls: 0, outages: 0 };
  }

  async flush(): Promise<void> {}

  #load(check: Check, workspace: Workspace, now: number): void {
    const quota = this.#localQuota(check.quota);
    const { counter, home } = workspace;
    workspace.high = this.#hasher.high;
    workspace.low = this.#hasher.low;
    const high = workspace.high ^ quota.series.saltHigh;
    const low = (workspace.low ^ quota.series.saltLow) | 1;
    const shard = this.#table.shardOf(low);
    const slot = shard.find(high, low);
    workspace.slot = slot;
    counter.expiresAt = shard.expiresAt(slot);
    counter.used = shard.used(slot);
    counter.extra = shard.extra(slot);
    counter.log = keepsLog(quota.kind) ? (shard.attachment(high, low)?.log ?? new ArrayLog()) : undefined;
    counter.changed = false;
    home.changed = false;
    home.standing = undefined;
    if (now < this.#standingsUntil) this.#loadStanding(quota, workspace);
    check.quota = quota;
    check.counter = counter;
    check.home = home;
  }

  #save(check: Check, workspace: Workspace, now: number): void {
    const { quota, counter } = check;
    const high = workspace.high ^ quota.series.saltHigh;
    const low = (workspace.low ^ quota.series.saltLow) | 1;
    const shard = this.#table.shardOf(low);
    // Saving an earlier check can have moved this one's entry.
    let slot = shard.holds(workspace.slot, high, low) ? workspace.slot : shard.find(high, low);

    if (!counter.changed) {
      if (check.verdict === Verdict.Limited && !shard.isFree(slot)) shard.setWorth(slot, Worth.Refused);
    } else if (counter.expiresAt > now) {
      if (shard.isFree(slot)) slot = this.#table.insert(shard, high, low, now);
      const worth = Worth.Exhausted * (check.used < quota.capacity ? check.used / quota.capacity : 1);
      shard.write(slot, counter.expiresAt, worth, counter.used, counter.extra);
      if (counter.log) {
        shard.attach(high, low, counter.log, undefined);
        this.#table.boundLogs(shard);
      }
    } else if (!shard.isFree(slot)) {
      shard.remove(slot);
    }
    if (check.home.changed) this.#saveStanding(quota, workspace, now);
  }

  #loadStanding(quota: RuleQuota, workspace: Workspace): void {
    const { high, low } = standingFingerprint(quota, workspace);
    workspace.home.standing = this.#table.shardOf(low).attachment(high, low)?.standing;
  }

  #saveStanding(quota: RuleQuota, workspace: Workspace, now: number): void {
    const { high, low } = standingFingerprint(quota, workspace);
    const { standing } = workspace.home;
    const shard = this.#table.shardOf(low);
    let slot = shard.find(high, low);
    if (standing) {
      if (shard.isFree(slot)) slot = this.#table.insert(shard, high, low, now);
      shard.write(
        slot,
        standing.expiresAt,
        now < standing.blockedUntil ? Worth.Blocked : Worth.Exhausted,
        0,
        0,
      );
      shard.attach(high, low, undefined, standing);
      this.#standingsUntil = Math.max(this.#standingsUntil, standing.expiresAt);
    } else if (!shard.isFree(slot)) {
      shard.remove(slot);
    }
  }
}

/** A standing has an entry of its own beside the counter's, as it expires in its own time. */
function standingFingerprint(
  { homeSeries }: RuleQuota,
  { high, low }: Workspace,
): { high: number; low: number } {
  return { high: ~(high ^ homeSeries.saltHigh), low: (low ^ homeSeries.saltLow) | 1 };
}
