import type { Kind } from "../kernel/algorithms/index.ts";
import { type Claim, type Counter, type Operation, type Quota, Verdict } from "../kernel/types.ts";

export type StoreErrorPolicy = "local" | "open" | "closed";

/** What all callers' counters for one rule, algorithm and window have in common. */
export interface Series {
  /** `name:algorithm:window` */
  id: string;
  /** 64 bits of the id's digest. */
  saltHigh: number;
  saltLow: number;
}

/** A quota, with what a store needs to know of its rule. */
export interface RuleQuota extends Quota {
  name: string;
  kind: Kind;
  series: Series;
  /** The series of the rule's own window, which also keeps blocks. */
  homeSeries: Series;
  onStoreError: StoreErrorPolicy;
}

/** A question to a store about one rule and one caller. The store writes its answer into it. */
export interface Check<Terms extends RuleQuota = RuleQuota> extends Claim {
  quota: Terms;
  key: string;
  /** Answered without the shared store. */
  degraded: boolean;
  /** The store that holds the charge, where that is not the one that was asked. Null if none does. */
  chargedBy: Store | null | undefined;
}

export interface StoreEvents {
  /** The shared store, or one shard of it, stopped answering. */
  storeDown: { error: Error; shard: string | undefined };
  storeUp: { downMs: number; shard: string | undefined };
  /** One round trip to the shared store. */
  storeCall: { durationMs: number; operations: number };
}

/** Returns whether anybody listened. */
export type StoreObserver = <Name extends keyof StoreEvents>(name: Name, event: StoreEvents[Name]) => boolean;

export interface StoreStats {
  type: "memory" | "redis" | "hybrid";
  /** False while the shared store, or any shard of it, is down. */
  healthy: boolean;
  /** Counters held in this process. */
  keys: number;
  /** Round trips to the shared store. */
  calls: number;
  outages: number;
}

/** Where counters live. Make one with `memoryStore`, `redisStore` or `hybridStore`. */
export interface Store {
  /**
   * Carries out an operation on all the checks as one step. It returns a promise only if it has to wait,
   * and that rejects only when a reset or a block did not reach the shared store.
   */
  run(operation: Operation, checks: Check[]): Promise<void> | undefined;
  /** The series of the unnamed rules in use, which must not be shared by accident. */
  readonly unnamed: Set<string>;
  readonly observers: Set<StoreObserver>;
  readonly type: StoreStats["type"];
  /** The clock that it decides by, where that is in this process. */
  now?(): number;
  stats(): StoreStats;
  /** Resolves once all that was asked of the store so far has been sent and answered. */
  flush(): Promise<void>;
}

/** NaN makes the fields doubles from the start. V8 cannot optimize code that holds a counter of an outdated layout. */
export function blankCounter(): Counter {
  return { expiresAt: NaN, used: NaN, extra: NaN, log: undefined, standing: undefined, changed: false };
}

const NOT_LOADED = blankCounter();

/**
 * Its numbers are declared without values, so V8 stores them as they come. In an object literal the
 * first long wait would change the layout, and code that was already optimized would go on making the
 * old one and converting it, at eight times the cost of a decision.
 */
class NewCheck<Terms extends RuleQuota> implements Check<Terms> {
  quota: Terms;
  key: string;
  cost: number;
  counter = NOT_LOADED;
  home = NOT_LOADED;
  verdict = Verdict.Allowed;
  used: number;
  resetMs: number;
  waitMs: number;
  delayMs: number;
  mark: number;
  markDetail: number;
  degraded = false;
  chargedBy: Store | null | undefined;

  constructor(quota: Terms, key: string, cost: number) {
    this.quota = quota;
    this.key = key;
    this.cost = cost;
    this.used = this.resetMs = this.waitMs = this.delayMs = this.mark = this.markDetail = 0;
  }
}

export function createCheck<Terms extends RuleQuota>(quota: Terms, key: string, cost: number): Check<Terms> {
  return new NewCheck(quota, key, cost);
}

/** A check that refers to an earlier one's charge, for an Adjust or a Renew. */
export function followUp(charge: Check, cost: number): Check {
  const check = createCheck(charge.quota, charge.key, cost);
  check.mark = charge.mark;
  check.markDetail = charge.markDetail;
  return check;
}

/** Whether this answer turns the whole request down. */
export function refuses(check: Check): boolean {
  return check.verdict !== Verdict.Allowed && !check.quota.shadow;
}
