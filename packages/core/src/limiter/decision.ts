import { Kind, Verdict } from "../kernel/types.ts";
import type { Check, Fit, Quota, Receipt, Refusal, Result } from "../stores/contract.ts";
import { fixLayout } from "../stores/layout.ts";

export type Reason = "limited" | "too-costly" | "blocked" | "unavailable" | "overloaded";

/** What a decision says, for the request as a whole and for each rule. */
export interface Figures {
  allowed: boolean;
  /** Why it was refused. */
  reason?: Reason;
  /** The rule's `limit`, or `burst` for the buckets, with any override and grant. */
  limit: number;
  remaining: number;
  used: number;
  /** Units past the limit so far in this period, for a rule with `overage`. Of several rules, the most. */
  overage: number;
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
  /** 0 for `concurrency`. For a calendar period, the length of the current one. */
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

const REASONS: Record<Exclude<Verdict, Verdict.Allowed>, Reason> = {
  [Verdict.Limited]: "limited",
  [Verdict.Pending]: "limited",
  [Verdict.TooCostly]: "too-costly",
  [Verdict.Blocked]: "blocked",
  [Verdict.Unavailable]: "unavailable",
};

/** The usual answer: allowed, and with nothing to remark. */
function plainOutcome(
  { name, windowMs, shadow }: Quota,
  limit: number,
  used: number,
  remaining: number,
  resetMs: number,
  nextMs: number,
): RuleDecision {
  return {
    name,
    windowMs,
    allowed: true,
    reason: undefined,
    limit,
    remaining,
    used,
    overage: 0,
    retryAfterMs: 0,
    nextMs,
    resetMs,
    delayMs: 0,
    degraded: false,
    shadow,
  };
}

function ruleOutcome({ quota }: Check, result: Result): RuleDecision {
  const { verdict, capacity, used, waitMs, resetMs } = result;
  const rule = plainOutcome(quota, capacity, used, Math.max(0, capacity - used), resetMs, waitMs);
  rule.windowMs = quota.kind === Kind.Concurrency ? 0 : result.windowMs;
  rule.delayMs = result.delayMs;
  rule.degraded = result.degraded;
  rule.overage = overageOf(quota, used, capacity);
  if (verdict === Verdict.Allowed) return rule;

  markRefused(rule, REASONS[verdict]);
  if (verdict === Verdict.Blocked || verdict === Verdict.Unavailable) {
    rule.remaining = 0;
    if (waitMs < Infinity) rule.resetMs = Math.max(resetMs, waitMs);
  }
  return rule;
}

function markRefused(rule: RuleDecision, reason: Reason): void {
  rule.allowed = false;
  rule.reason = reason;
  rule.retryAfterMs = rule.nextMs;
}

export function overageOf(quota: Quota, used: number, limit: number): number {
  return used > limit && quota.overage > 0 ? used - limit : 0;
}

/** A rule without a limit has nothing to say unless it refuses. */
function hasSay({ capacity, verdict }: Result): boolean {
  return capacity < Infinity || verdict !== Verdict.Allowed;
}

function ruleOutcomes(checks: readonly Check[], results: readonly Result[]): RuleDecision[] {
  const rules: RuleDecision[] = [];
  for (let index = 0; index < checks.length; index++) {
    if (hasSay(results[index])) rules.push(ruleOutcome(checks[index], results[index]));
  }
  return rules;
}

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

/** The figures of the rule that binds, with the longest delay and the most overage of any. */
function summaryOf(rules: RuleDecision[]): Summary {
  let binding: RuleDecision | undefined;
  let delayMs = 0;
  let overage = 0;
  let degraded = false;
  for (const rule of rules) {
    degraded ||= rule.degraded;
    if (rule.shadow) continue;
    if (rule.delayMs > delayMs) delayMs = rule.delayMs;
    if (rule.overage > overage) overage = rule.overage;
    if (binding === undefined || bindsTighter(rule, binding)) binding = rule;
  }
  if (!binding?.allowed) delayMs = 0;
  if (binding?.delayMs === delayMs && binding.degraded === degraded && binding.overage === overage)
    return binding;
  // Spelt out, as a spread would cost ten decisions' time.
  const { name, allowed, reason, limit, remaining, used, retryAfterMs, resetMs } = binding ?? UNLIMITED;
  return { name, allowed, reason, limit, remaining, used, overage, retryAfterMs, resetMs, delayMs, degraded };
}

/** One rule's charge, as the ledger keeps it. */
export interface Charge {
  readonly check: Check;
  receipt: Receipt;
  isSettled: boolean;
}

interface Answers {
  readonly checks: readonly Check[];
  readonly results: readonly Result[];
}

function chargesIn(answered: Fit | Answers | undefined): Charge[] {
  if (answered === undefined) return [];
  if ("check" in answered) return [{ check: answered.check, receipt: answered, isSettled: false }];
  const charges: Charge[] = [];
  for (const [index, { receipt }] of answered.results.entries()) {
    if (receipt) charges.push({ check: answered.checks[index], receipt, isSettled: false });
  }
  return charges;
}

/**
 * A decision: the rules' own answers, and what they come to for the request as a whole. It keeps the store's receipts
 * out of sight, for the ledger.
 */
export class Outcome implements Decision {
  declare allowed: boolean;
  declare reason: Reason | undefined;
  declare rule: string;
  declare limit: number;
  declare remaining: number;
  declare used: number;
  declare overage: number;
  declare retryAfterMs: number;
  declare resetMs: number;
  declare delayMs: number;
  declare degraded: boolean;
  declare rules: RuleDecision[];
  /** Most decisions are never settled, so this becomes a list of charges only when first asked for. */
  #charges: Charge[] | Fit | Answers | undefined;

  constructor(rules: RuleDecision[], charges?: Charge[] | Fit | Answers) {
    this.#charges = charges;
    // V8 makes room in an object for the fields that its constructor sets, and eight more. The rest would lie apart.
    this.allowed = true;
    this.reason = undefined;
    showFigures(this, rules);
    this.rules = rules;
  }

  static of(checks: readonly Check[], results: readonly Result[]): Outcome {
    if (checks.length !== 1) return new Outcome(ruleOutcomes(checks, results), { checks, results });
    const check = checks[0];
    const { receipt } = results[0];
    const rules = hasSay(results[0]) ? [ruleOutcome(check, results[0])] : [];
    return new Outcome(rules, receipt && [{ check, receipt, isSettled: false }]);
  }

  static ofFit(fit: Fit): Outcome {
    const { check, capacity, remaining, resetMs, waitMs } = fit;
    const rule = plainOutcome(check.quota, capacity, capacity - remaining, remaining, resetMs, waitMs);
    if (fit.delayMs > 0) rule.delayMs = fit.delayMs;
    return new Outcome([rule], fit);
  }

  static ofRefusal({ check, capacity, used, resetMs, waitMs }: Refusal): Outcome {
    const rule = plainOutcome(check.quota, capacity, used, Math.max(0, capacity - used), resetMs, waitMs);
    rule.overage = overageOf(check.quota, used, capacity);
    markRefused(rule, "limited");
    return new Outcome([rule]);
  }

  static chargesOf(decision: Decision): Charge[] {
    if (typeof decision !== "object" || decision === null || !(#charges in decision)) {
      throw new TypeError("Pass the very decision that consume or wait gave, not a copy or a promise of it.");
    }
    if (!Array.isArray(decision.#charges)) decision.#charges = chargesIn(decision.#charges);
    return decision.#charges;
  }

  /** Works out the request's figures from those of its rules, which a settlement changes. */
  sumUp(): void {
    showFigures(this, this.rules);
  }
}

function showFigures(decision: Decision, rules: RuleDecision[]): void {
  const figures = rules.length === 1 && !rules[0].shadow ? rules[0] : summaryOf(rules);
  decision.allowed = figures.allowed;
  decision.reason = figures.reason;
  decision.rule = figures.name;
  decision.limit = figures.limit;
  decision.remaining = figures.remaining;
  decision.used = figures.used;
  decision.overage = figures.overage;
  decision.retryAfterMs = figures.retryAfterMs;
  decision.resetMs = figures.resetMs;
  decision.delayMs = figures.delayMs;
  decision.degraded = figures.degraded;
}

fixLayout(plainOutcome({} as Quota, 0, 0, 0, 0, 0));
fixLayout(new Outcome([]));
