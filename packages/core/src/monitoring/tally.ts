import { Verdict } from "../kernel/types.ts";
import type { Result, StoreStats } from "../stores/contract.ts";
import type { Fingerprint } from "../stores/hasher.ts";
import { FrequentKeys } from "./frequent-keys.ts";
import type { ShowKey } from "./shown-keys.ts";

/** One rule's counts in this process since start-up. A shadow rule counts as if it were enforced. */
export interface RuleStats {
  shadow: boolean;
  /** Requests that were charged to this rule. */
  allowed: number;
  /** Requests that this rule refused: the sum of the next four. */
  refused: number;
  limited: number;
  tooCostly: number;
  blocked: number;
  unavailable: number;
  /** Bans started. */
  bans: number;
  /** Allowed requests that went past the limit, into its `overage`. */
  overage: number;
  /** `threshold` events fired. */
  thresholds: number;
  /** Decisions made without the shared store. */
  degraded: number;
}

export interface Stats {
  rules: Record<string, RuleStats>;
  /** Up to 20 keys, the most refused first. A count can fall short for a key that was rare at first. */
  mostRefused: { rule: string; key: string; count: number }[];
  store: StoreStats;
  /** With `overload` on: the requests turned away since start-up, and those that wait now. */
  overload?: { shed: number; waiting: number };
}

export class Tally {
  readonly counts: RuleStats;
  readonly refusedKeys: FrequentKeys;

  constructor(shadow: boolean, showKey: ShowKey) {
    this.refusedKeys = new FrequentKeys(showKey);
    const refusals = { refused: 0, limited: 0, tooCostly: 0, blocked: 0, unavailable: 0 };
    this.counts = { shadow, allowed: 0, ...refusals, bans: 0, overage: 0, thresholds: 0, degraded: 0 };
  }

  countRefusal({ verdict, banMs }: Result, key: string): void {
    const { counts } = this;
    if (banMs > 0) counts.bans++;
    if (verdict === Verdict.Limited || verdict === Verdict.Pending) return this.countLimited(key);
    counts.refused++;
    if (verdict === Verdict.TooCostly) counts.tooCostly++;
    else if (verdict === Verdict.Unavailable) counts.unavailable++;
    else counts.blocked++;
    // An outage is not the caller's doing.
    if (verdict !== Verdict.Unavailable) this.refusedKeys.add(key);
  }

  countLimited(key: string, fingerprint?: Fingerprint): void {
    this.counts.refused++;
    this.counts.limited++;
    this.refusedKeys.add(key, fingerprint);
  }
}

const MOST_REFUSED = 20;

export function rankRefused(keys: Stats["mostRefused"]): Stats["mostRefused"] {
  return keys.toSorted((a, b) => b.count - a.count).slice(0, MOST_REFUSED);
}

export function summarize(tallies: Map<string, Tally>, store: StoreStats): Stats {
  const refused = [...tallies].flatMap(([rule, { refusedKeys }]) =>
    refusedKeys.top(MOST_REFUSED).map((entry) => ({ rule, ...entry })),
  );
  return {
    rules: Object.fromEntries(Array.from(tallies, ([name, { counts }]) => [name, { ...counts }])),
    mostRefused: rankRefused(refused),
    store,
  };
}
