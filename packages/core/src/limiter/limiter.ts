import { invalid } from "../config/error.ts";
import type { Duration } from "../config/values.ts";
import { looksShortened } from "../monitoring/shown-keys.ts";
import {
  checkNamesDiffer,
  checkOneDelays,
  listRules,
  type OneOrMany,
  rulesNamed,
  updateRules,
} from "../rules/list.ts";
import { RULE_FIELDS, type RuleChanges, type RuleOptions } from "../rules/options.ts";
import type { Rule } from "../rules/rule.ts";
import type { BlockedCaller, Check, Store } from "../stores/contract.ts";
import { checkRuleNames, forRule, type PerRule } from "./amounts.ts";
import {
  asConsume,
  type ChargeOptions,
  CONSUME_FIELDS,
  type ConsumeOptions,
  checkCall,
  checkOfCall,
  copyOfCall,
  quotaOfCall,
  WAIT_FIELDS,
  type WaitOptions,
} from "./call.ts";
import { grantsOf, type OverrideOptions, overridesOf, type RuleAndKey } from "./controls.ts";
import type { Decision } from "./decision.ts";
import { Engine } from "./engine.ts";
import type { Observable } from "./events.ts";

export type LimiterOptions = OneOrMany<RuleOptions> & {
  /**
   * Where the counters live.
   * @defaultValue a memory store of its own
   */
  store?: Store;
};

/** One key for every rule, or a key for each rule by its name. Rules left out do not apply. */
export type Keys = PerRule<string | number>;

/** What every limiter does, with or without HTTP. The commands reject if Redis could not be reached. */
export interface LimiterMethods<Keys> extends Observable {
  /** Charges all of the rules or none. A refusal is a decision, never a rejected promise. */
  consume(keys: Keys, options?: ConsumeOptions): Promise<Decision>;
  /** Resolves when allowed, first come first served for each key. For pacing outgoing calls. */
  wait(keys: Keys, options?: WaitOptions): Promise<Decision>;
  /** The state now, and whether this cost would pass. It spends nothing. */
  peek(keys: Keys, options?: ConsumeOptions): Promise<Decision>;
  /** Spends without asking, even past the limit: for usage that is learnt of later. */
  charge(keys: Keys, cost: PerRule<number>, options?: ChargeOptions): Promise<Decision>;
  /**
   * Replaces the cost that was charged with the actual one; 0 refunds. It takes effect once for each rule. If the
   * call named rules in its `cost`, a bare number touches only those.
   */
  settle(decision: Decision, actualCost: PerRule<number>): Promise<void>;
  /** Frees the decision's concurrency slots. */
  release(decision: Decision): Promise<void>;
  /** Clears every tier's counters, and any grant, block or ban. It also takes the keys that `blocked` gives. */
  reset(keys: Keys): Promise<void>;
  /** Clears every caller of this limiter's rules, overrides too, and nothing else in the store. */
  resetAll(): Promise<void>;
  /** Refuses the key for at least this long, on every server. */
  block(keys: Keys, duration: Duration): Promise<void>;
  /** Up to 1,000 of those who are blocked or banned now, on any server. */
  blocked(): Promise<BlockedCaller[]>;
  /** Gives a caller a limit of their own for a time, on every server. */
  override(keys: Keys, options: OverrideOptions): Promise<void>;
  /** For `fixed-window`: adds units to the caller's current period only. */
  grant(keys: Keys, units: PerRule<number>, options?: ConsumeOptions): Promise<void>;
  /** Changes a named rule in this process, at once. Bad changes throw, and change nothing. */
  update(ruleName: string, changes: RuleChanges): void;
}

export interface Limiter extends LimiterMethods<Keys> {
  /** `consume` without the promise, for the memory store only. */
  consumeSync(keys: Keys, options?: ConsumeOptions): Decision;
}

const NO_OPTIONS: ConsumeOptions = {};

/**
 * A rate limiter without HTTP.
 * @example
 * const limiter = createLimiter({ limit: 10, window: "1s" });
 * const { allowed, retryAfterMs } = await limiter.consume("ada");
 */
export function createLimiter(options: LimiterOptions): Limiter {
  const listed = listRules(options, RULE_FIELDS, ["store"]);
  const engine = new Engine(options.store);
  const rules = addRules(engine, listed);
  const names = new Set(rules.map((rule) => rule.name));
  const onlyRule = rules.length === 1 ? rules[0] : undefined;
  const { controls } = engine;

  function targets(keys: Keys): RuleAndKey[] {
    if (typeof keys !== "object" || keys === null) return rules.map((rule) => ({ rule, key: readKey(keys) }));
    checkRuleNames("key", keys, names);
    const named = (rule: Rule): boolean => forRule(keys, rule.name) !== undefined;
    return rules.filter(named).map((rule) => ({ rule, key: readKey(keys[rule.name]) }));
  }

  function checksFor(keys: Keys, call = NO_OPTIONS): Check[] {
    if (call !== NO_OPTIONS) checkCall(call, CONSUME_FIELDS, rules);
    if (!onlyRule || typeof keys !== "string") return checksOfTargets(targets(keys), call);
    return [checkOfCall(onlyRule, keys, quotaOfCall(onlyRule, call), call)];
  }

  /** The check of the usual call: one rule, one key and no options. */
  function plainCheck(keys: Keys, call: ConsumeOptions | undefined): Check | undefined {
    const isPlain = onlyRule !== undefined && typeof keys === "string" && call === undefined;
    return isPlain ? onlyRule.check(onlyRule.quota, keys, 1) : undefined;
  }

  return {
    // An async function would wrap the store's promise in another.
    consume(keys, call) {
      try {
        const check = plainCheck(keys, call);
        const decision = check ? engine.decideOne(check) : engine.decide(checksFor(keys, call));
        // This test tells V8 that the decision has no `then`, which spares it a search.
        return "allowed" in decision ? Promise.resolve(decision) : decision;
      } catch (error) {
        return Promise.reject(error);
      }
    },

    consumeSync(keys, call) {
      const { type } = engine.store;
      if (type !== "memory") {
        const needs = "to be a memory store for consumeSync";
        throw invalid("ASYNC_STORE", "store", type, needs, "Use await consume().");
      }
      const check = plainCheck(keys, call);
      return check ? engine.decideOneAtOnce(check) : engine.decideAtOnce(checksFor(keys, call));
    },

    async wait(keys, given = NO_OPTIONS) {
      if (given !== NO_OPTIONS) checkCall(given, WAIT_FIELDS, rules);
      const waiting = targets(keys);
      const call = given === NO_OPTIONS ? given : copyOfCall(given);
      return engine.wait(() => checksOfTargets(waiting, call), call);
    },

    peek: async (keys, call) => engine.peek(checksFor(keys, call)),
    charge: async (keys, cost, call) => engine.charge(checksFor(keys, asConsume(cost, call))),
    settle: async (decision, actualCost) => engine.settle(decision, actualCost),
    release: async (decision) => engine.release(decision),

    async reset(keys) {
      const cleared = targets(keys);
      await controls.reset(cleared);
      for (const { rule, key } of cleared) if (looksShortened(key)) await controls.resetListed([rule], key);
    },

    resetAll: () => controls.resetAll(rules),
    block: async (keys, duration) => controls.block(targets(keys), duration),
    blocked: () => controls.blocked(rules),
    override: async (keys, change) => controls.override(overridesOf(targets(keys), change, rules)),
    grant: async (keys, units, call) => controls.grant(grantsOf(checksFor(keys, call), units, rules)),

    update(ruleName, changes) {
      const [rule] = rulesNamed(ruleName, rules);
      updateRules([rule], changes, () => checkOneDelays(rules));
      engine.noteUpdate(rule);
    },

    stats: () => engine.stats(),

    on(name, listener) {
      engine.on(name, listener);
      return this;
    },

    off(name, listener) {
      engine.off(name, listener);
      return this;
    },

    close: () => engine.close(),
  };
}

function checksOfTargets(targets: RuleAndKey[], call: ConsumeOptions): Check[] {
  if (call === NO_OPTIONS) return targets.map(({ rule, key }) => rule.check(rule.quota, key, 1));
  return targets.map(({ rule, key }) => checkOfCall(rule, key, quotaOfCall(rule, call), call));
}

function addRules(engine: Engine, listed: { rule: RuleOptions; path: string }[]): Rule[] {
  try {
    const rules = listed.map(({ rule, path }) => engine.addRule(rule, path));
    checkNamesDiffer(rules);
    checkOneDelays(rules);
    return rules;
  } catch (error) {
    // Otherwise the store would take the corrected options for a second use of the same unnamed rules.
    engine.close();
    throw error;
  }
}

function readKey(key: unknown): string {
  if (typeof key === "string") return key;
  if (Number.isFinite(key)) return String(key);
  // Only the type is shown: the value may be a credential.
  throw new TypeError(`A key needs a string or a finite number, but was ${key === null ? key : typeof key}.`);
}
