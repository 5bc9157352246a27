import {
  type Calendar,
  checkNamesDiffer,
  checkOneDelays,
  type Quota,
  readCost,
} from "@spillway/core/internal";
import { Pattern } from "../matching/pattern.ts";
import { type MaybePromise, run, type Steps } from "../maybe-promise.ts";
import type { RequestFunction, RequestView } from "../request-view.ts";
import { isConditionalRead } from "../response/not-modified.ts";
import { AppliedRule } from "./applied-rule.ts";
import type { HttpRule } from "./http-rule.ts";

/** Rules that are decided together: a request is charged to all that apply, or to none. */
export class Policy<Req> {
  readonly rules: readonly HttpRule<Req>[];
  /** It is one plain rule, which holds no slot. */
  readonly isPlain: boolean;
  readonly #repeatsName: boolean;
  readonly #severalDelay: boolean;

  constructor(rules: readonly HttpRule<Req>[]) {
    this.rules = rules;
    this.isPlain = rules.length === 1 && rules[0].plain && !rules[0].holdsSlot;
    this.#repeatsName = new Set(rules.map((rule) => rule.name)).size < rules.length;
    // With those in shadow, which `update` can bring out of it.
    this.#severalDelay = rules.filter((rule) => rule.core.quota.maxDelayMs > 0).length > 1;
  }

  /** Refuses rules that are sure to meet in one request and cannot. Those with a `match` may never meet. */
  check(): this {
    const cores = (rules: HttpRule<Req>[]) => rules.map((rule) => rule.core);
    const firstOfName = (rule: HttpRule<Req>) =>
      this.rules.find(({ name }) => name === rule.name) as HttpRule<Req>;
    const sharesOnPurpose = (rule: HttpRule<Req>) =>
      rule.core.named && firstOfName(rule) !== rule && rule.match && firstOfName(rule).match;
    checkNamesDiffer(cores(this.rules.filter((rule) => !sharesOnPurpose(rule))));
    const delaying = this.rules.filter((rule) => rule.core.delays);
    if (delaying.some((rule) => !rule.match && !rule.except)) checkOneDelays(cores(delaying));
    return this;
  }

  /** Works out which rules apply, against whom and how much. A peek takes every rule at a cost of 1. */
  apply(view: RequestView<Req>): MaybePromise<AppliedRule<Req>[]> {
    if (!this.isPlain) return run(this.#applyEach(view));
    const rule = this.rules[0];
    return [new AppliedRule(rule, rule.core.check(rule.core.quota, view.addressKey(), 1), true)];
  }

  *#applyEach(view: RequestView<Req>): Steps<AppliedRule<Req>[]> {
    const { peeking } = view;
    const applied: AppliedRule<Req>[] = [];
    for (let index = 0; index < this.rules.length; index++) {
      const rule = this.rules[index];
      // Rules of one name share their counters, and one request is charged to them once.
      if (this.#repeatsName && applied.some((other) => other.rule.name === rule.name)) continue;
      let matched: unknown = rule.firstPattern;
      if (!peeking) {
        matched = rule.match ? yield rule.match(view) : true;
        if (!matched || (rule.except && (yield rule.except(view)))) continue;
      }

      const read = rule.key.read(view, matched instanceof Pattern ? matched : undefined);
      // Nearly every rule comes this way, and a yield costs as much as reading a key.
      const key: string | undefined = typeof read === "object" ? yield read : read;
      const identified = key !== undefined;
      const anonymous = identified ? undefined : rule.anonymous;
      if (anonymous === "skip") continue;
      const quota: Quota =
        anonymous ?? (rule.tier || rule.limit ? yield rule.quotaFor(view, identified) : rule.core.quota);
      const calendar: Calendar | undefined =
        identified && (rule.timeZone || rule.anchor) ? yield rule.calendarFor(view, quota) : undefined;
      let cost = peeking ? 1 : (rule.cost ?? 1);
      if (typeof cost === "function")
        cost = readCost(yield view.isPreflight() ? costOfPreflight(view, cost) : view.once(cost));
      const refundable =
        rule.countIf !== undefined || (rule.exemptsNotModified(identified) && isConditionalRead(view));
      const check = rule.core.check(quota, key ?? view.addressKey(), cost, refundable && !peeking, calendar);
      applied.push(new AppliedRule(rule, check, identified));
    }
    if (this.#severalDelay && !peeking)
      checkOneDelays(
        applied.filter(({ check }) => check.quota.limit < Infinity).map(({ rule }) => rule.core),
      );
    return applied;
  }
}

/** A function written for real requests may fail on a preflight, which has no body and no credentials. */
async function costOfPreflight<Req>(
  view: RequestView<Req>,
  cost: RequestFunction<Req, number>,
): Promise<number> {
  try {
    return readCost(await view.once(cost));
  } catch {
    return 1;
  }
}

const EXEMPT = new Policy<never>([]);

/** The policy of a route that has opted out. Unlike one that merely has no rules, it is not held under overload. */
export function exempt<Req>(): Policy<Req> {
  return EXEMPT as unknown as Policy<Req>;
}
