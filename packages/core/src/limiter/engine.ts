import { invalid } from "../config/error.ts";
import { readDuration } from "../config/values.ts";
import { Kind, Operation, Verdict } from "../kernel/types.ts";
import { Emitter } from "../monitoring/emitter.ts";
import type { ShowKey } from "../monitoring/shown-keys.ts";
import { type Stats, summarize, Tally } from "../monitoring/tally.ts";
import type { RuleOptions } from "../rules/options.ts";
import { Rule } from "../rules/rule.ts";
import {
  type Check,
  type Fit,
  type Quota,
  type Refusal,
  type Result,
  type Results,
  STORE,
  type Store,
} from "../stores/contract.ts";
import { memoryStore } from "../stores/memory/memory-store.ts";
import { atCost, revised } from "../stores/results.ts";
import { checkRuleNames, type PerRule } from "./amounts.ts";
import type { WaitOptions } from "./call.ts";
import { Controls } from "./controls.ts";
import { type Decision, Outcome } from "./decision.ts";
import type { Events, Observable, ShedEvent } from "./events.ts";
import { checksOf, Ledger, MAX_SETTLED_COST } from "./ledger.ts";
import { reserveUnnamed } from "./unnamed-rules.ts";
import { counterIds } from "./waiting/counter-id.ts";
import { heldUpBy, RefundWaits } from "./waiting/refund-waits.ts";
import { WaitQueue } from "./waiting/wait-queue.ts";

/** Puts checks to a store, and turns its results into decisions. `createLimiter` and the HTTP layer each drive one. */
export class Engine implements Observable {
  readonly store: Store;
  readonly controls: Controls;
  readonly #showKey: ShowKey;
  readonly #queue = new WaitQueue(this);
  readonly #ledger: Ledger;
  readonly #refundWaits = new RefundWaits();
  readonly #events = new Emitter<Events>([
    "limited",
    "banned",
    "threshold",
    "shed",
    "storeDown",
    "storeUp",
    "storeCall",
  ]);
  readonly #tallies = new Map<string, Tally>();
  /** Each gives back the name of an unnamed rule, or this process's place in a rule's fleet. */
  readonly #reservations: (() => void)[] = [];
  // Looking a tally up by name would cost the usual decision a twentieth of its time.
  #lastQuota: Quota | undefined;
  #lastTally!: Tally;
  #stopObserving: (() => void) | undefined;

  /** `showKey` says how a key appears in events and stats. */
  constructor(store: Store = memoryStore(), showKey = (key: string): string => key) {
    if (store?.[STORE] !== true) {
      // The value is left out: a Redis client or URL in its place would hold a password.
      const needs = "memoryStore(), redisStore() or hybridStore()";
      const fix = "Wrap a Redis client in redisStore({ client }).";
      throw invalid("INVALID_STORE", "store", typeof store, needs, fix);
    }
    this.store = store;
    this.#showKey = showKey;
    this.#ledger = new Ledger(store, (check, result, decision) => this.#alert(check, result, decision));
    this.controls = new Controls(store, showKey, this.#queue);
  }

  /** Checks the values of a rule's options. `listRules` checks their names. */
  addRule(options: RuleOptions, path = ""): Rule {
    const rule = new Rule(options, path, () => this.now());
    const { name, quota } = rule;
    if (!rule.named) this.#reservations.push(reserveUnnamed(this.store.keyspace, quota));
    if (this.store.join) this.#reservations.push(this.store.join(quota));
    if (!this.#tallies.has(name)) this.#tallies.set(name, new Tally(quota.shadow, this.#showKey));
    return rule;
  }

  /** The time in epoch milliseconds: the store's, where its clock is in this process. */
  now(): number {
    return this.store.now?.() ?? Date.now();
  }

  /** Charges all of the checks or none. It makes no promise unless it has to wait. */
  decide(checks: readonly Check[]): Decision | Promise<Decision> {
    if (checks.length === 1) return this.decideOne(checks[0]);
    return this.#concludeWhenAnswered(checks, this.store.run(Operation.Consume, checks));
  }

  /** As `decide`, for a lone check. */
  decideOne(check: Check): Decision | Promise<Decision> {
    const answer = this.store.consume?.(check);
    if (answer !== undefined && "check" in answer) return this.#concludeShort(answer);
    const checks = [check];
    return this.#concludeWhenAnswered(checks, answer ?? this.store.run(Operation.Consume, checks));
  }

  /** As `decide`, for a store that never has to wait. */
  decideAtOnce(checks: readonly Check[]): Decision {
    if (checks.length === 1) return this.decideOneAtOnce(checks[0]);
    return this.#conclude(checks, this.store.run(Operation.Consume, checks) as Result[]);
  }

  /** As `decideAtOnce`, for a lone check. */
  decideOneAtOnce(check: Check): Decision {
    const answer = this.store.consume?.(check) ?? this.store.run(Operation.Consume, [check]);
    return "check" in answer ? this.#concludeShort(answer) : this.#conclude([check], answer as Result[]);
  }

  /** As `decide`, but a refusal leaves no trace: no event, no count and no step towards a ban. */
  async attempt(checks: readonly Check[]): Promise<Decision> {
    return this.#concludeAttempt(checks, await this.store.run(Operation.Attempt, checks));
  }

  /** Resolves when allowed. The checks are made anew for each attempt, as `update` may change the rules meanwhile. */
  async wait(makeChecks: () => Check[], { timeout, signal }: WaitOptions): Promise<Decision> {
    const timeoutMs = timeout === undefined ? undefined : readDuration("timeout", timeout);
    const isFirst = this.#queue.isEmpty && signal === undefined && this.store.type === "memory";
    const decision = isFirst ? this.#attemptAtOnce(makeChecks()) : undefined;
    return decision?.allowed ? decision : this.#queue.join(makeChecks, signal, timeoutMs);
  }

  /** Spends without asking, under those of the checks that were given a cost. It takes no concurrency slot. */
  async charge(all: readonly Check[]): Promise<Decision> {
    const checks = all
      .filter(({ quota, keepsCost }) => quota.kind !== Kind.Concurrency && !keepsCost)
      .map((check) => atCost(check, Math.min(check.cost, MAX_SETTLED_COST)));
    return this.#conclude(checks, await this.store.run(Operation.Charge, checks));
  }

  async peek(checks: readonly Check[]): Promise<Decision> {
    const results = this.store.run(Operation.Peek, checks);
    return Outcome.of(checks, results instanceof Promise ? await results : results);
  }

  /** Replaces what was charged with the actual cost, once for each rule. Bad arguments throw at once. */
  settle(decision: Decision, actual: PerRule<number>): Promise<void> {
    checkRuleNames("actualCost", actual, this.#tallies);
    const settled = this.#ledger.settle(decision, actual);
    if (!this.#refundWaits.isEmpty) for (const check of checksOf(decision)) this.#refundWaits.wake(check);
    return this.#wakeAfter(settled, decision);
  }

  /** Frees the decision's concurrency slots. It never rejects: a slot that cannot be reached lapses by itself. */
  release(decision: Decision): Promise<void> {
    return this.#wakeAfter(this.#ledger.release(decision), decision);
  }

  /** Gives back all that a decision took, for a call that will not go ahead after all. */
  async refund(decision: Decision): Promise<void> {
    const nothing = Object.fromEntries(decision.rules.map(({ name }) => [name, 0]));
    await Promise.all([this.settle(decision, nothing), this.release(decision)]);
  }

  /** Takes note that a rule's figures have changed. */
  noteUpdate({ name, quota }: Rule): void {
    (this.#tallies.get(name) as Tally).counts.shadow = quota.shadow;
    this.#queue.sleepers.wakeAll();
  }

  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): this {
    this.#events.on(name, listener);
    this.#stopObserving ??= this.store.observe?.((happened, event) =>
      this.#events.emit(happened, event as Events[typeof happened]),
    );
    return this;
  }

  off<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): this {
    this.#events.off(name, listener);
    return this;
  }

  /** Tells listeners of a request that was turned away before any rule saw it. */
  announceShed(event: ShedEvent): void {
    if (this.#events.has("shed")) this.#events.emit("shed", { ...event, key: this.#showKey(event.key) });
  }

  stats(): Stats {
    return summarize(this.#tallies, this.store.stats());
  }

  async close(): Promise<void> {
    for (const giveBack of this.#reservations.splice(0)) giveBack();
    this.#stopObserving?.();
    this.#stopObserving = undefined;
    await Promise.all([this.#queue.close(), this.#ledger.releaseAll()]);
    await this.store.flush();
  }

  #tallyOf(quota: Quota): Tally {
    if (quota !== this.#lastQuota) {
      this.#lastQuota = quota;
      this.#lastTally = this.#tallies.get(quota.name) as Tally;
    }
    return this.#lastTally;
  }

  #wakeAfter(write: Promise<void>, decision: Decision): Promise<void> {
    return this.#queue.isEmpty
      ? write
      : write.then(() => this.#queue.sleepers.wake(counterIds(checksOf(decision))));
  }

  /** It leaves to the queue a check whose refusal could earn a ban, or whose delay has to be waited out in line. */
  #attemptAtOnce(checks: readonly Check[]): Decision | undefined {
    const [check] = checks;
    if (checks.length !== 1 || check.quota.ban !== undefined || check.quota.maxDelayMs > 0) return undefined;
    const answer = this.store.consume?.(check);
    if (answer === undefined) return undefined;
    if (!("check" in answer)) return this.#concludeAttempt(checks, answer as Result[]);
    return "remaining" in answer ? this.#concludeFit(answer) : undefined;
  }

  #concludeAttempt(checks: readonly Check[], results: readonly Result[]): Decision {
    const decision = Outcome.of(checks, results);
    for (const [index, check] of checks.entries()) {
      if (decision.allowed) this.#record(check, results[index], decision);
      else this.#alert(check, results[index], decision);
    }
    return decision;
  }

  #concludeShort(answer: Fit | Refusal): Decision {
    return "remaining" in answer ? this.#concludeFit(answer) : this.#concludeRefusal(answer);
  }

  #concludeRefusal(refusal: Refusal): Decision {
    const { check } = refusal;
    const decision = Outcome.ofRefusal(refusal);
    this.#tallyOf(check.quota).countLimited(check.key, refusal);
    if (this.#events.has("limited")) this.#announce(check, 0, decision);
    return decision;
  }

  #concludeFit(fit: Fit): Decision {
    this.#tallyOf(fit.check.quota).counts.allowed++;
    return Outcome.ofFit(fit);
  }

  #concludeWhenAnswered(checks: readonly Check[], results: Results): Decision | Promise<Decision> {
    return results instanceof Promise
      ? this.#concludeLater(checks, results)
      : this.#concludeOrWait(checks, results);
  }

  #concludeLater(checks: readonly Check[], results: Promise<readonly Result[]>): Promise<Decision> {
    return results.then((answered) => this.#concludeOrWait(checks, answered));
  }

  #concludeOrWait(checks: readonly Check[], results: readonly Result[]): Decision | Promise<Decision> {
    return heldUpBy(checks, results)
      ? this.#waitForRefunds(checks, results)
      : this.#conclude(checks, results);
  }

  async #waitForRefunds(checks: readonly Check[], first: readonly Result[]): Promise<Decision> {
    const ask = (): Results => this.store.run(Operation.Consume, checks);
    return this.#conclude(checks, await this.#refundWaits.wait(checks, first, ask));
  }

  #conclude(checks: readonly Check[], results: readonly Result[]): Decision {
    const decision = Outcome.of(checks, results);
    for (let index = 0; index < checks.length; index++) this.#record(checks[index], results[index], decision);
    return decision;
  }

  /** Counts one rule's part in a decision, tells listeners if it refused, and has any slot held. */
  #record(check: Check, result: Result, decision: Decision): void {
    const { quota } = check;
    const tally = this.#tallyOf(quota);
    if (result.degraded) tally.counts.degraded++;
    if (result.verdict !== Verdict.Allowed) {
      tally.countRefusal(result, check.key);
      if (result.banMs > 0) this.controls.listBan(check);
      const isHeard = result.banMs > 0 || this.#events.has("limited");
      if (isHeard && result.verdict !== Verdict.Unavailable) this.#announce(check, result.banMs, decision);
    } else if (decision.allowed && result.capacity < Infinity) {
      tally.counts.allowed++;
      if (result.used > result.capacity && quota.overage > 0) tally.counts.overage++;
      if (quota.kind === Kind.Concurrency) this.#ledger.hold(check, result);
    }
    if (quota.alertAt !== undefined) this.#alert(check, result, decision);
  }

  /** An estimate made in an outage would alert in every process. The shared store does, once it has been told. */
  #alert({ quota, key }: Check, { thresholds, degraded }: Result, decision: Decision): void {
    if (degraded && quota.alertAt) this.store.onLateAlert?.(quota, this.#alertLate);
    if (degraded || !thresholds) return;
    for (const fraction of thresholds) {
      (this.#tallies.get(quota.name) as Tally).counts.thresholds++;
      this.#events.emit("threshold", { rule: quota.name, key: this.#showKey(key), fraction, decision });
    }
  }

  /** The request's own decision was an estimate, so the event has one with the shared store's figures. */
  readonly #alertLate = (check: Check, result: Result): void => {
    this.#alert(check, result, Outcome.of([check], [revised(result, { receipt: undefined })]));
  };

  #announce({ quota, key }: Check, banMs: number, decision: Decision): void {
    const event = { rule: quota.name, key: this.#showKey(key), shadow: quota.shadow, decision };
    this.#events.emit("limited", event);
    if (banMs > 0) this.#events.emit("banned", { ...event, durationMs: banMs });
  }
}
