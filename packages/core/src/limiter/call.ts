// The options of one call, for `createLimiter` and for a middleware's limiter.
import { invalid } from "../config/error.ts";
import { checkFields } from "../config/fields.ts";
import type { Duration } from "../config/values.ts";
import { needsPeriod } from "../rules/quotas.ts";
import type { Rule } from "../rules/rule.ts";
import type { Check, Quota } from "../stores/contract.ts";
import { checkRuleNames, forRule, type PerRule, readCost } from "./amounts.ts";

export interface ConsumeOptions {
  /**
   * Units to spend: a whole number from 0.
   * @defaultValue 1
   */
  cost?: PerRule<number>;
  /** Picks from each rule's `tiers`. */
  tier?: string | null;
  /** Replaces the limit for this call. What was used is kept. */
  limit?: PerRule<number>;
  /** The caller's zone, for the rules whose window is a calendar period. */
  timeZone?: string | null;
  /** The date from which the caller's periods repeat, for the `fixed-window` rules. */
  anchor?: Date | null;
}

export type ChargeOptions = Omit<ConsumeOptions, "cost">;

export interface WaitOptions extends ConsumeOptions {
  /** Gives up the place in line, and rejects with the signal's reason. */
  signal?: AbortSignal;
  /**
   * Rejects with a `WaitError` after this long, or at once if a block would last longer.
   * @defaultValue no timeout
   */
  timeout?: Duration;
}

const CHARGE_FIELDS = ["tier", "limit", "timeZone", "anchor"];
export const CONSUME_FIELDS: string[] = ["cost", ...CHARGE_FIELDS];
export const WAIT_FIELDS: string[] = [...CONSUME_FIELDS, "signal", "timeout"];

export function hasRule(rules: readonly Rule[]): { has(name: string): boolean } {
  return { has: (name) => rules.some((rule) => rule.name === name) };
}

/** Refuses options that would silently do nothing. */
export function checkCall(call: ConsumeOptions, fields: readonly string[], rules: readonly Rule[]): void {
  checkFields("", call, fields);
  const { cost, limit, timeZone, anchor } = call;
  if (typeof cost === "object") checkRuleNames("cost", cost, hasRule(rules));
  if (typeof limit === "object") checkRuleNames("limit", limit, hasRule(rules));
  if (timeZone && !rules.some(takesTimeZone)) throw needsPeriod("timeZone", timeZone);
  if (anchor && !rules.some(takesAnchor)) {
    const fix = 'Remove it, or set algorithm: "fixed-window".';
    throw invalid("CONFLICTING_OPTIONS", "anchor", anchor, "a fixed window that follows the clock", fix);
  }
}

const takesTimeZone = (rule: Rule): boolean => rule.takesTimeZone;
const takesAnchor = (rule: Rule): boolean => rule.takesAnchor;

/** The options of `charge`, as those of the `consume` that would spend as much. */
export function asConsume(cost: PerRule<number>, call: ChargeOptions = {}): ConsumeOptions {
  checkFields("", call, CHARGE_FIELDS);
  // Left out, it would be 1 for every rule.
  if (!namesAnyRule(cost)) readCost(cost);
  return { ...call, cost };
}

/** For a call that reads its options again later, by when the caller may have changed them. */
export function copyOfCall(call: WaitOptions): WaitOptions {
  const copy = (amounts?: PerRule<number>) =>
    amounts && typeof amounts === "object" ? { ...amounts } : amounts;
  return { ...call, cost: copy(call.cost), limit: copy(call.limit) };
}

export function quotaOfCall(rule: Rule, { tier, limit }: ConsumeOptions): Quota {
  return rule.quotaFor(tier, forRule(limit, rule.name));
}

/** One rule's part in a call that has been through `checkCall`. */
export function checkOfCall(rule: Rule, key: string, quota: Quota, call: ConsumeOptions): Check {
  const cost = forRule(call.cost, rule.name);
  const calendar = rule.calendarFor(quota, call.timeZone, call.anchor);
  const check = rule.check(quota, key, cost === undefined ? 1 : readCost(cost), false, calendar);
  return cost === undefined && namesAnyRule(call.cost) ? { ...check, keepsCost: true } : check;
}

function namesAnyRule(costs: PerRule<number> | undefined): boolean {
  return (
    typeof costs === "object" && costs !== null && Object.values(costs).some((cost) => cost !== undefined)
  );
}
