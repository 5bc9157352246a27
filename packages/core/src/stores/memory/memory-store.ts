import { invalid } from "../../config/error.ts";
import { checkFields } from "../../config/fields.ts";
import { readFunction, readWhole } from "../../config/values.ts";
import { Kind } from "../../kernel/algorithms/index.ts";
import { apply } from "../../kernel/apply.ts";
import { report } from "../../kernel/report.ts";
import { Operation, Verdict } from "../../kernel/types.ts";
import type { Check, RuleQuota, Store, StoreObserver, StoreStats } from "../store.ts";
import { Entry } from "./entry.ts";
import { Hasher } from "./hasher.ts";
import { localQuotas } from "./local-quota.ts";
import { Table } from "./table.ts";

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

class MemoryStore implements Store {
  readonly type = "memory";
  readonly unnamed = new Set<string>();
  readonly observers = new Set<StoreObserver>();
  readonly now: () => number;
  readonly #hasher = new Hasher();
  readonly #table: Table;
  readonly #instances: number;
  readonly #localQuota: (quota: RuleQuota) => RuleQuota;
  /** For each check of an operation, where its counter and its standing are worked on. */
  readonly #counters: Entry[] = [];
  readonly #homes: Entry[] = [];
  /** No standing outlives this, so most stores never look for one. */
  #standingsUntil = 0;

  constructor(maxKeys: number, instances: number, now: () => number) {
    this.now = now;
    this.#table = new Table(maxKeys, now);
    this.#instances = instances;
    this.#localQuota = localQuotas(instances);
  }

  run(operation: Operation, checks: Check[]): undefined {
    const now = this.now();
    const count = checks.length;
    const hasher = this.#hasher;
    const counters = this.#counters;
    if (counters.length < count) this.#makeEntries(count);
    const anyStandings = now < this.#standingsUntil || operation >= Operation.Reset;

    for (let index = 0; index < count; index++) {
      const check = checks[index];
      if (this.#instances > 1 || check.quota.kind === Kind.Concurrency) {
        check.quota = this.#localQuota(check.quota);
      }
      if (index === 0 || check.key !== checks[index - 1].key) hasher.hash(check.key);
      const { series, algorithm, ban } = check.quota;
      const counter = counters[index];
      counter.load(hasher.high ^ series.saltHigh, (hasher.low ^ series.saltLow) | 1, algorithm.keepsLog);
      check.counter = counter;
      if (anyStandings || ban !== undefined) this.#loadStanding(check, this.#homes[index]);
    }

    apply(operation, checks, count, now);

    for (let index = 0; index < count; index++) {
      const check = checks[index];
      report(operation, check, now);
      if (counters[index].changed) counters[index].save(check.used / check.quota.capacity, now);
      else if (check.verdict === Verdict.Limited) counters[index].markRefused();
      if (check.home.changed) this.#saveStanding(this.#homes[index], now);
    }
  }

  stats(): StoreStats {
    return { type: this.type, healthy: true, keys: this.#table.totals.keys, calls: 0, outages: 0 };
  }

  async flush(): Promise<void> {}

  #makeEntries(count: number): void {
    while (this.#counters.length < count) {
      this.#counters.push(new Entry(this.#table));
      this.#homes.push(new Entry(this.#table));
    }
  }

  #loadStanding(check: Check, home: Entry): void {
    const { saltHigh, saltLow } = check.quota.homeSeries;
    home.loadStanding(~(this.#hasher.high ^ saltHigh), (this.#hasher.low ^ saltLow) | 1);
    check.home = home;
  }

  #saveStanding(home: Entry, now: number): void {
    home.saveStanding(now);
    this.#standingsUntil = Math.max(this.#standingsUntil, home.expiresAt);
  }
}
