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

/** A class for the reason that checks are: see stores/store.ts. */
class RuleOutcome implements RuleDecision {
  name: string;
  windowMs: number;
  allowed: boolean;
  reason: Reason | undefined;
  limit: number;
  remaining: number;
  used: number;
  retryAfterMs: number;
  nextMs: number;
  resetMs: number;
  delayMs: number;
  degraded: boolean;
  shadow: boolean;

  constructor({ quota, verdict, used, waitMs, resetMs, delayMs, degraded }: RuleCheck) {
    const shutOut = verdict >= Verdict.Blocked;
    this.name = quota.name;
    this.windowMs = quota.kind === Kind.Concurrency ? 0 : quota.windowMs;
    this.allowed = verdict === Verdict.Allowed;
    this.reason = REASONS[verdict];
    this.limit = quota.capacity;
    this.remaining = shutOut ? 0 : Math.max(0, quota.capacity - used);
    this.used = used;
    this.retryAfterMs = this.allowed ? 0 : waitMs;
    this.nextMs = waitMs;
    this.resetMs = shutOut && waitMs < Infinity ? Math.max(resetMs, waitMs) : resetMs;
    this.delayMs = delayMs;
    this.degraded = degraded;
    this.shadow = quota.shadow;
  }
}

const toRuleOutcome = (check: RuleCheck): RuleDecision => new RuleOutcome(check);

/** Whether `a` holds the caller back more than `b` does. */
export function bindsTighter(a: RuleDecision, b: RuleDecision): boolean {
  if (a.allowed !== b.allowed) return b.allowed;
  if (a.allowed && a.remaining !== b.remaining) return a.remaining < b.remaining;
  return a.nextMs > b.nextMs;
}

type Summary = Figures & { name: string };

const UNLIMITED = {
  name: "",
  allowed: true,
  reason: undefined,
  limit: Infinity,
  remaining: Infinity,
  used: 0,
  retryAfterMs: 0,
  resetMs: 0,
};

/** The figures of the rule that binds, with the longest delay of any. */
function sumUp(rules: RuleDecision[]): Summary {
  let binding: RuleDecision | undefined;
  let delayMs = 0;
  let degraded = false;
  for (const rule of rules) {
    degraded ||= rule.degraded;
    if (rule.shadow) continue;
    if (rule.delayMs > delayMs) delayMs = rule.delayMs;
    if (binding === undefined || bindsTighter(rule, binding)) binding = rule;
  }
  if (!binding?.allowed) delayMs = 0;
  if (binding?.delayMs === delayMs && binding.degraded === degraded) return binding;
  // Spelt out, as a spread would cost ten decisions' time.
  const { name, allowed, reason, limit, remaining, used, retryAfterMs, resetMs } = binding ?? UNLIMITED;
  return { name, allowed, reason, limit, remaining, used, retryAfterMs, resetMs, delayMs, degraded };
}

const NONE: readonly RuleCheck[] = [];

/** A decision. It keeps the rules' checks out of sight, as the receipt for `settle` and `release`. */
export class Outcome implements Decision {
  allowed: boolean;
  reason: Reason | undefined;
  rule: string;
  limit: number;
  remaining: number;
  used: number;
  retryAfterMs: number;
  resetMs: number;
  delayMs: number;
  degraded: boolean;
  rules: RuleDecision[];
  readonly #charged: readonly RuleCheck[];

  constructor(rules: RuleDecision[], charged: readonly RuleCheck[] = NONE) {
    const figures = rules.length === 1 && !rules[0].shadow ? rules[0] : sumUp(rules);
    this.allowed = figures.allowed;
    this.reason = figures.reason;
    this.rule = figures.name;
    this.limit = figures.limit;
    this.remaining = figures.remaining;
    this.used = figures.used;
    this.retryAfterMs = figures.retryAfterMs;
    this.resetMs = figures.resetMs;
    this.delayMs = figures.delayMs;
    this.degraded = figures.degraded;
    this.rules = rules;
    this.#charged = charged;
  }

  static of(checks: RuleCheck[], spent: boolean): Outcome {
    return new Outcome(
      checks.length === 1 ? [new RuleOutcome(checks[0])] : checks.map(toRuleOutcome),
      spent ? checks : NONE,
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
