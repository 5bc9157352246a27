import { ConfigError } from "../config/error.ts";
import { checkFields } from "../config/fields.ts";
import { type Duration, readLongDuration, readWhole } from "../config/values.ts";
import { Kind, Operation } from "../kernel/types.ts";
import { type ShowKey, withinBounds } from "../monitoring/shown-keys.ts";
import { MAX_LIMIT, readLimit } from "../rules/read.ts";
import type { Rule } from "../rules/rule.ts";
import type { BlockedCaller, Check, Quota, Store } from "../stores/contract.ts";
import { atCost } from "../stores/results.ts";
import { checkRuleNames, forRule, type PerRule } from "./amounts.ts";
import { hasRule } from "./call.ts";
import { counterId } from "./waiting/counter-id.ts";
import type { WaitQueue } from "./waiting/wait-queue.ts";

export const MAX_BLOCKED_LISTED = 1000;

export interface RuleAndKey {
  rule: Rule;
  key: string;
}

export interface OverrideOptions {
  /** It takes the place of the rule's, a tier's or a call's. `null` ends the override. */
  limit: PerRule<number | null>;
  /** How long it lasts. Every `limit` but `null` needs one. */
  for?: Duration;
}

/** What an operator can do to callers. Each rejects if the shared store could not be reached. */
export class Controls {
  readonly #store: Store;
  readonly #showKey: ShowKey;
  readonly #queue: WaitQueue;

  constructor(store: Store, showKey: ShowKey, queue: WaitQueue) {
    this.#store = store;
    this.#showKey = showKey;
    this.#queue = queue;
  }

  /** The windows in which a caller has a count now, whichever process charged it. */
  async windowsOf({ rule, key }: RuleAndKey): Promise<Duration[]> {
    const windows: Duration[] = [];
    for (let longerThanMs = 0; ; ) {
      const check = { quota: rule.quota, key, cost: 0, longerThanMs };
      const [{ windowMs, degraded }] = await this.#store.run(Operation.FindWindow, [check]);
      if (windowMs === 0 || degraded) return windows;
      windows.push(...rule.windowsOfLength(windowMs));
      longerThanMs = windowMs;
    }
  }

  reset(targets: RuleAndKey[]): Promise<void> {
    const writes: Promise<void>[] = [];
    for (const { rule, key } of targets) {
      for (const check of rule.checksForEveryWindow(key)) writes.push(this.#run(Operation.Reset, [check]));
    }
    return writes.length === 1 ? writes[0] : Promise.all(writes).then(() => {});
  }

  /** Resets those who are listed as blocked under this key, and returns whether there were any. */
  async resetListed(rules: readonly Rule[], shownKey: string): Promise<boolean> {
    let isFound = false;
    for await (const { key, reset } of this.#store.findBlocked(recordsOf(rules))) {
      if (key !== shownKey) continue;
      await reset();
      isFound = true;
    }
    this.#queue.sleepers.wakeAll();
    return isFound;
  }

  async resetAll(rules: readonly Rule[]): Promise<void> {
    await this.#store.resetAll(recordsOf(rules));
    this.#queue.sleepers.wakeAll();
  }

  async block(targets: RuleAndKey[], duration: Duration): Promise<void> {
    const durationMs = readLongDuration("duration", duration);
    await this.#run(
      Operation.Block,
      targets.map(({ rule, key }) => this.#blockOf(rule.quota, key, durationMs)),
    );
  }

  /** A decision does not carry its key to the store, so the key of a ban follows as a block of no length. */
  listBan({ quota, key }: Check): void {
    // If this is lost, the ban is listed under a digest.
    this.#run(Operation.Block, [this.#blockOf(quota, key, 0)]).catch(() => {});
  }

  async blocked(rules: readonly Rule[]): Promise<BlockedCaller[]> {
    const listed = new Map<string, BlockedCaller>();
    const enforced = recordsOf(rules).filter(({ shadow }) => !shadow);
    for await (const { rule, key, until } of this.#store.findBlocked(enforced)) {
      // Several counters can be shown as one caller, and a scan can meet a key twice.
      const id = counterId(rule, key);
      listed.set(id, { rule, key, until: Math.max(until, listed.get(id)?.until ?? 0) });
      if (listed.size === MAX_BLOCKED_LISTED) break;
    }
    return [...listed.values()];
  }

  override(checks: readonly Check[]): Promise<void> {
    return this.#run(Operation.Override, checks);
  }

  grant(checks: readonly Check[]): Promise<void> {
    return this.#run(Operation.Grant, checks);
  }

  /** Runs a command, and has those who wait for these counters look again. */
  async #run(operation: Operation, checks: readonly Check[]): Promise<void> {
    const results = this.#store.run(operation, checks);
    if (results instanceof Promise) await results;
    if (!this.#queue.isEmpty)
      this.#queue.sleepers.wake(checks.map(({ quota, key }) => counterId(quota.name, key)));
  }

  #blockOf(quota: Quota, key: string, durationMs: number): Check {
    return { quota, key, cost: 0, durationMs, shownKey: withinBounds(this.#showKey(key)) };
  }
}

function recordsOf(rules: readonly Rule[]): Quota[] {
  return [...new Map(rules.map(({ quota }) => [quota.recordName, quota])).values()];
}

/** Checks the options of `override`, so that bad ones change nothing. */
export function overridesOf(
  targets: RuleAndKey[],
  options: OverrideOptions,
  rules: readonly Rule[],
): Check[] {
  checkFields("", options, ["limit", "for"]);
  checkRuleNames("limit", options.limit, hasRule(rules));
  return targets.flatMap(({ rule, key }) => {
    const given = forRule(options.limit, rule.name);
    if (given === undefined && options.limit !== undefined) return [];
    const limit = given === null ? 0 : readLimit("", given, rule.algorithm);
    const durationMs = given === null ? 0 : readLongDuration("for", options.for);
    return { quota: rule.quota, key, cost: 0, limit, durationMs };
  });
}

/** The same for `grant`. A bare number goes to every fixed window among the checks. */
export function grantsOf(checks: readonly Check[], units: PerRule<number>, rules: readonly Rule[]): Check[] {
  checkRuleNames("units", units, hasRule(rules));
  const isByName = typeof units === "object" && units !== null;
  const meant = checks.filter(({ quota }) => !isByName || forRule(units, quota.name) !== undefined);
  const fixed = meant.filter(({ quota }) => quota.kind === Kind.FixedWindow);
  if (fixed.length === 0 || (isByName && fixed.length < meant.length)) {
    const message = "grant adds to a period, so it needs a fixed-window rule. For any other, use override.";
    throw new ConfigError("CONFLICTING_OPTIONS", "units", units, message);
  }
  return fixed.map((check) =>
    atCost(check, readWhole("units", forRule(units, check.quota.name), 0, MAX_LIMIT, "INVALID_LIMIT")),
  );
}
