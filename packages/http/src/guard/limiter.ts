import {
  bindsTighter,
  checkFields,
  checkRuleNames,
  type Decision,
  type Duration,
  forRule,
  type Observable,
  Outcome,
  type PerRule,
  type RuleAndKey,
  type RuleDecision,
} from "@spillway/core";
import type { TypedKey } from "../keys/extractor.ts";
import { depositKey, preflightKey } from "../keys/key.ts";
import { unmask } from "../keys/masks.ts";
import type { HttpRule } from "../rules/http-rule.ts";
import { Policy } from "../rules/policy.ts";
import { passageOf } from "./request-decision.ts";
import type { Site } from "./site.ts";
import { Visit } from "./visit.ts";

/**
 * A caller as you know it: an address, an account id, or a list for a combined key. It stands for every rule whose
 * key it fits. `{ ruleName: key }` picks rules. The key of `everyone()` is `"*"`.
 */
export type CallerKeys = TypedKey | Record<string, TypedKey | undefined>;

export interface PeekOptions {
  /** Picks from each rule's `tiers`. */
  tier?: string | null;
  /** The caller's limit, which a rule whose `limit` is a function needs. */
  limit?: PerRule<number>;
}

/** The controls of a middleware or plugin. */
export interface HttpLimiter<Req> extends Observable {
  /** This caller's state under every rule, whatever its `match`, for a usage page. It spends nothing. */
  peekRequest(request: Req): Promise<Decision>;
  /** A caller's state now. It spends nothing. */
  peek(keys: CallerKeys, options?: PeekOptions): Promise<Decision>;
  /** Clears a caller's counters and any ban or block. It rejects if Redis could not be reached. */
  reset(keys: CallerKeys): Promise<void>;
  /** Refuses a caller for this long, on every server. It rejects if Redis could not be reached. */
  block(keys: CallerKeys, duration: Duration): Promise<void>;
}

interface Target<Req> {
  rule: HttpRule<Req>;
  key: string;
  anonymous: boolean;
}

export function limiterOf<Req>(site: Site<Req>): HttpLimiter<Req> {
  const { engine, framework } = site;
  return {
    async peekRequest(request) {
      const visit = new Visit(site, request, passageOf<Req>(framework.state(request).rateLimit)?.visit, true);
      const charges = await new Policy(site.rules).charges(visit);
      return engine.peek(charges.map(({ check }) => check));
    },

    async peek(keys, options = {}) {
      checkFields("", options, ["tier", "limit"]);
      checkRuleNames("limit", options.limit, namesOf(site));
      const checks = targetsOf(site, keys)
        .map((target) => target.rule.core.check(quotaOf(target, options), target.key, 1))
        .filter(({ quota }) => quota.limit < Infinity);
      return new Outcome(tightestOfEachName((await engine.peek(checks)).rules));
    },

    async reset(keys) {
      await engine.reset(countersOf(site, keys));
    },

    async block(keys, duration) {
      await engine.block(countersOf(site, keys), duration);
    },

    on(name, listener) {
      engine.on(name, listener);
      return this;
    },

    off(name, listener) {
      engine.off(name, listener);
      return this;
    },

    stats: () => engine.stats(),
    close: () => engine.close(),
  };
}

function namesOf<Req>({ rules }: Site<Req>): Set<string> {
  return new Set(rules.map((rule) => rule.name));
}

/** The counters that a person means, each once. An address also means that address without a key. */
function targetsOf<Req>(site: Site<Req>, keys: CallerKeys): Target<Req>[] {
  const byName = typeof keys === "object" && keys !== null && !Array.isArray(keys);
  if (byName) checkRuleNames("key", keys, namesOf(site));
  const targets = new Map<string, Target<Req>>();
  for (const rule of site.rules) {
    const typed = (byName ? forRule(keys as Record<string, string>, rule.name) : keys) as
      | TypedKey
      | undefined;
    if (typed === undefined) continue;
    const own = rule.key.parse(unmask(typed), site.clients);
    const fallsBack = typeof typed === "string" && !rule.key.shared && rule.anonymous !== "skip";
    for (const key of [own, fallsBack ? site.clients.keyOf(typed) : undefined]) {
      const id = `${rule.core.quota.series.id} ${key}`;
      if (key !== undefined && !targets.has(id)) targets.set(id, { rule, key, anonymous: key !== own });
    }
  }
  // The key is left out: it could be a credential.
  if (targets.size === 0) {
    throw new TypeError(
      'No rule counts by such a key. Give an address, an id, a list for a combined key, or "*".',
    );
  }
  return [...targets.values()];
}

/** A caller's counters, with those of their preflights. */
function countersOf<Req>(site: Site<Req>, keys: CallerKeys): RuleAndKey[] {
  return targetsOf(site, keys).flatMap(({ rule, key }) =>
    [key, preflightKey(key), depositKey(preflightKey(key))].map((key) => ({ rule: rule.core, key })),
  );
}

function quotaOf<Req>({ rule, anonymous }: Target<Req>, options: PeekOptions) {
  if (anonymous && typeof rule.anonymous === "object") return rule.anonymous;
  const tier = anonymous ? undefined : options.tier;
  const limit = forRule(options.limit, rule.name);
  if (limit !== undefined) return rule.quotaWith(tier, limit);
  if (!rule.limit) return rule.core.quotaFor(tier);
  throw new TypeError(
    `The limit of "${rule.name}" comes with each request. Pass { limit }, or use peekRequest.`,
  );
}

/** Of an address's two counters under one rule, the one in use. */
function tightestOfEachName(states: RuleDecision[]): RuleDecision[] {
  const byName = new Map<string, RuleDecision>();
  for (const state of states) {
    const other = byName.get(state.name);
    const isIdle = other && state.allowed && state.used === 0 && other.used > 0;
    if (!other || (!isIdle && (bindsTighter(state, other) || (other.allowed && other.used === 0)))) {
      byName.set(state.name, state);
    }
  }
  return [...byName.values()];
}
