import { ConfigError, invalid } from "../config/error.ts";
import { type Duration, readDuration } from "../config/values.ts";
import { Kind } from "../kernel/algorithms/index.ts";
import { Operation, Verdict } from "../kernel/types.ts";
import { Emitter } from "../monitoring/emitter.ts";
import { type Stats, summarize, Tally } from "../monitoring/tally.ts";
import type { RuleOptions } from "../rules/options.ts";
import { Rule, type RuleCheck } from "../rules/rule.ts";
import { memoryStore } from "../stores/memory/memory-store.ts";
import { createCheck, followUp, type Store, type StoreEvents, type StoreObserver } from "../stores/store.ts";
import { checkRuleNames, forRule, type PerRule, readCost } from "./amounts.ts";
import { type Decision, Outcome } from "./decision.ts";
import { Slots } from "./slots.ts";

/** A thousand times the largest limit. It keeps counters finite whatever is settled. */
const MAX_SETTLED_COST = 1e15;

export interface RefusalEvent {
  rule: string;
  key: string;
  /** The rule only reports: the request was not refused by it. */
  shadow: boolean;
  decision: Decision;
}

export interface Events extends StoreEvents {
  /** A rule refused a request. It fires for each rule that did, but not for an outage. */
  limited: RefusalEvent;
  /** That refusal started a ban. */
  banned: RefusalEvent & { durationMs: number };
}

/** What every limiter, with or without HTTP, lets an operator see. */
export interface Observable {
  /** A listener that throws or rejects breaks no request. */
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): this;
  off<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): this;
  /** Counts per rule, the most refused keys and the store's health, for this process. */
  stats(): Stats;
  /** Frees this limiter's concurrency slots and waits for its writes. It leaves your Redis client open. */
  close(): Promise<void>;
}

export interface RuleAndKey {
  rule: Rule;
  key: string;
}

/** Puts checks to a store and keeps the books on the answers. `createLimiter` and the HTTP layer both drive one. */
export class Engine implements Observable {
  readonly store: Store;
  readonly #showKey: (key: string) => string;
  readonly #events = new Emitter<Events>(["limited", "banned", "storeDown", "storeUp", "storeCall"]);
  readonly #observer: StoreObserver = (name, event) => this.#events.emit(name, event as Events[typeof name]);
  readonly #tallies = new Map<string, Tally>();
  readonly #slots = new Map<string, Slots>();
  readonly #claimed: string[] = [];

  /** `showKey` says how a key appears in events and stats. */
  constructor(store: Store = memoryStore(), showKey = (key: string): string => key) {
    if (typeof store?.run !== "function") {
      // The value is left out: a Redis client or URL in its place would hold a password.
      const needs = "memoryStore(), redisStore() or hybridStore()";
      const fix = "Wrap a Redis client in redisStore({ client }).";
      throw invalid("INVALID_STORE", "store", typeof store, needs, fix);
    }
    this.store = store;
    this.#showKey = showKey;
  }

  /** Checks the values of a rule's options. `listRules` checks their names. */
  addRule(options: RuleOptions, path = ""): Rule {
    const rule = new Rule(options, path, (name, shadow) => {
      if (!this.#tallies.has(name)) this.#tallies.set(name, new Tally(shadow, this.#showKey));
      return this.#tallies.get(name) as Tally;
    });
    const { kind, series, windowMs } = rule.quota;
    if (!rule.named) this.#claim(series.id, rule.name);
    if (kind === Kind.Concurrency && !this.#slots.has(series.id)) {
      this.#slots.set(series.id, new Slots(this.store, windowMs));
    }
    return rule;
  }

  /** Charges all of the checks or none. It makes no promise unless the store has to wait. */
  decide(checks: RuleCheck[]): Decision | Promise<Decision> {
    const pending = this.store.run(Operation.Consume, checks);
    return pending === undefined ? this.#conclude(checks) : pending.then(() => this.#conclude(checks));
  }

  /** As `decide`, but a refusal leaves no trace: no event, no count and no step towards a ban. */
  async attempt(checks: RuleCheck[]): Promise<Decision> {
    await this.store.run(Operation.Attempt, checks);
    const decision = Outcome.of(checks, false);
    return decision.allowed ? this.#conclude(checks) : decision;
  }

  async peek(checks: RuleCheck[]): Promise<Decision> {
    await this.store.run(Operation.Peek, checks);
    return Outcome.of(checks, false);
  }

  /** Replaces what was charged with the actual cost, once for each rule. Bad arguments throw at once. */
  settle(decision: Decision, actual: PerRule<number>): Promise<void> {
    checkRuleNames("actualCost", actual, this.#tallies);
    if (typeof actual !== "object") readCost(actual);
    const charges = Outcome.charges(decision).filter(
      ({ quota }) => quota.kind !== Kind.Concurrency && forRule(actual, quota.name) !== undefined,
    );
    const costs = charges.map(({ quota }) => readCost(forRule(actual, quota.name)));

    const writes = charges.map((charge, index) => {
      const store = charge.chargedBy === undefined ? this.store : charge.chargedBy;
      const difference = Math.min(costs[index], MAX_SETTLED_COST) - charge.cost;
      charge.chargedBy = null;
      return difference === 0 ? undefined : store?.run(Operation.Adjust, [followUp(charge, difference)]);
    });
    return allDone(writes);
  }

  /** Frees the decision's concurrency slots. It never rejects: a slot that cannot be reached lapses by itself. */
  release(decision: Decision): Promise<void> {
    return allDone(
      Outcome.charges(decision).map((slot) => this.#slots.get(slot.quota.series.id)?.release(slot)),
    );
  }

  async reset(targets: RuleAndKey[]): Promise<void> {
    const writes: (Promise<void> | undefined)[] = [];
    for (const { rule, key } of targets) {
      for (const check of rule.checksForEveryWindow(key)) {
        writes.push(this.store.run(Operation.Reset, [check]));
      }
    }
    await allDone(writes);
  }

  async block(targets: RuleAndKey[], duration: Duration): Promise<void> {
    const durationMs = readDuration("duration", duration);
    await this.store.run(
      Operation.Block,
      targets.map(({ rule, key }) => createCheck(rule.quota, key, durationMs)),
    );
  }

  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): this {
    this.#events.on(name, listener);
    this.store.observers.add(this.#observer);
    return this;
  }

  off<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): this {
    this.#events.off(name, listener);
    return this;
  }

  stats(): Stats {
    return summarize(this.#tallies, this.store.stats());
  }

  async close(): Promise<void> {
    for (const id of this.#claimed.splice(0)) this.store.unnamed.delete(id);
    this.store.observers.delete(this.#observer);
    await allDone([...this.#slots.values()].map((slots) => slots.releaseAll()));
    await this.store.flush();
  }

  #claim(seriesId: string, name: string): void {
    if (this.store.unnamed.has(seriesId)) {
      const message =
        `Two rules of ${name} without a name would share their counters on this store. ` +
        "Give each its own name, or both the same name to share on purpose.";
      throw new ConfigError("DUPLICATE_RULE", "name", undefined, message);
    }
    this.store.unnamed.add(seriesId);
    this.#claimed.push(seriesId);
  }

  #conclude(checks: RuleCheck[]): Decision {
    const decision = Outcome.of(checks, true);
    for (let index = 0; index < checks.length; index++) {
      const check = checks[index];
      const { quota } = check;
      if (check.degraded) quota.tally.counts.degraded++;
      if (check.verdict !== Verdict.Allowed) this.#noteRefusal(check, decision);
      else if (decision.allowed) {
        quota.tally.counts.allowed++;
        if (quota.kind === Kind.Concurrency && check.cost > 0 && check.chargedBy !== null) {
          this.#slots.get(quota.series.id)?.hold(check);
        }
      }
    }
    return decision;
  }

  #noteRefusal({ quota, key, verdict, mark }: RuleCheck, decision: Decision): void {
    quota.tally.countRefusal(verdict, key);
    const banned = verdict === Verdict.Banned;
    if (verdict === Verdict.Unavailable || !(banned || this.#events.has("limited"))) return;
    const event = { rule: quota.name, key: this.#showKey(key), shadow: quota.shadow, decision };
    this.#events.emit("limited", event);
    if (banned) this.#events.emit("banned", { ...event, durationMs: mark });
  }
}

const DONE = Promise.resolve();

function allDone(tasks: (Promise<void> | undefined)[]): Promise<void> {
  // Mostly there is one task, and the memory store's is done already.
  return tasks.length === 1 ? (tasks[0] ?? DONE) : Promise.all(tasks).then(() => {});
}
