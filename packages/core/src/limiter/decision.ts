import { Kind } from "../kernel/algorithms/index.ts";
import { Verdict } from "../kernel/types.ts";
import type { RuleCheck } from "../rules/rule.ts";

export type Reason = "limited" | "too-costly" | "blocked" | "unavailable";

/** What a decision says, for the request as a whole and for each rule. */
export interface Figures {
  allowed: boolean;
  /** Why it was refused. */
  reason?: Reason;
  /** The rule's `limit`, or `burst` for the buckets. */
  limit: number;
  remaining: number;
  used: number;
  /** 0 when allowed; Infinity when this cost can never fit. */
  retryAfterMs: number;
  /** Until the quota is whole again. */
  resetMs: number;
  /** Wait this long, then go. */
  delayMs: number;
  /** Decided without the shared store. */
  degraded: boolean;
}

/** One rule's own answer. It can be `allowed`, and yet uncharged, when another rule refuses. */
export interface RuleDecision extends Figures {
  name: string;
  /** 0 for `concurrency`; 30 days for `"month"`. */
  windowMs: number;
  /** Until the next request would pass: `retryAfterMs` if refused, and 0 while anything remains. */
  nextMs: number;
  shadow: boolean;
}

export interface Decision extends Figures {
  /** The rule that binds: the longest wait if refused, else the least remaining. Empty if none is enforced. */
  rule: string;
  /** Each rule that applied. */
  rules: RuleDecision[];
}

const REASONS: Record<Verdict, Reason | undefined> = {
  [Verdict.Allowed]: undefined,
  [Verdict.Limited]: "limited",
  [Verdict.TooCostly]: "too-costly",
  [Verdict.Blocked]: "blocked",
  [Verdict.Banned]: "blocked",
  [Verdict.Unavailable]: "unavailable",
};

function describe(check: RuleCheck): RuleDecision {
  const { quota, verdict, used, waitMs } = check;
  const allowed = verdict === Verdict.Allowed;
  const shutOut = verdict >= Verdict.Blocked;
  return {
    name: quota.name,
    windowMs: quota.kind === Kind.Concurrency ? 0 : quota.windowMs,
    allowed,
    reason: REASONS[verdict],
    limit: quota.capacity,
    remaining: shutOut ? 0 : Math.max(0, quota.capacity - used),
    used,
    retryAfterMs: allowed ? 0 : waitMs,
    nextMs: waitMs,
    resetMs: shutOut && waitMs < Infinity ? Math.max(check.resetMs, waitMs) : check.resetMs,
    delayMs: check.delayMs,
    degraded: check.degraded,
    shadow: quota.shadow,
  };
}

/** Whether `a` holds the caller back more than `b` does. */
export function bindsTighter(a: RuleDecision, b: RuleDecision): boolean {
  if (a.allowed !== b.allowed) return b.allowed;
  if (a.allowed && a.remaining !== b.remaining) return a.remaining < b.remaining;
  return a.nextMs > b.nextMs;
}

const UNLIMITED = {
  name: "",
  allowed: true,
  limit: Infinity,
  remaining: Infinity,
  used: 0,
  retryAfterMs: 0,
  resetMs: 0,
};

/** Sums up rules' answers. It keeps their checks out of sight, as the receipt for `settle` and `release`. */
export class Outcome implements Decision {
  declare allowed: boolean;
  declare reason: Reason | undefined;
  declare rule: string;
  declare limit: number;
  declare remaining: number;
  declare used: number;
  declare retryAfterMs: number;
  declare resetMs: number;
  declare delayMs: number;
  declare degraded: boolean;
  declare rules: RuleDecision[];
  readonly #charged: readonly RuleCheck[];

  constructor(rules: RuleDecision[], charged: readonly RuleCheck[] = []) {
    let binding: RuleDecision | undefined;
    let delayMs = 0;
    let degraded = false;
    for (let index = 0; index < rules.length; index++) {
      const rule = rules[index];
      degraded ||= rule.degraded;
      if (rule.shadow) continue;
      if (rule.delayMs > delayMs) delayMs = rule.delayMs;
      if (binding === undefined || bindsTighter(rule, binding)) binding = rule;
    }
    const figures = binding ?? UNLIMITED;
    this.allowed = figures.allowed;
    this.reason = binding?.reason;
    this.rule = figures.name;
    this.limit = figures.limit;
    this.remaining = figures.remaining;
    this.used = figures.used;
    this.retryAfterMs = figures.retryAfterMs;
    this.resetMs = figures.resetMs;
    this.delayMs = figures.allowed ? delayMs : 0;
    this.degraded = degraded;
    this.rules = rules;
    this.#charged = charged;
  }

  static of(checks: RuleCheck[], spent: boolean): Outcome {
    return new Outcome(
      checks.length === 1 ? [describe(checks[0])] : checks.map(describe),
      spent ? checks : [],
    );
  }

  /** The checks that this decision was charged to. */
  static charges(decision: Decision): RuleCheck[] {
    if (typeof decision !== "object" || decision === null || !(#charged in decision)) {
      throw new TypeError("Pass the very decision that consume or wait gave, not a copy or a promise of it.");
    }
    return decision.allowed ? decision.#charged.filter((check) => check.verdict === Verdict.Allowed) : [];
  }
}
