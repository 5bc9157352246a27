// The one owner of receipts. Nothing else settles a charge, or changes a decision's figures.
import { Kind, Operation } from "../kernel/types.ts";
import type { Check, Quota, Result, Store } from "../stores/contract.ts";
import { followUp } from "../stores/results.ts";
import { forRule, type PerRule, readCost } from "./amounts.ts";
import { type Charge, type Decision, Outcome, overageOf, type RuleDecision } from "./decision.ts";
import { Slots } from "./slots.ts";

/** A thousand times the largest limit. It keeps counters finite whatever is settled. */
export const MAX_SETTLED_COST = 1e15;

/** The checks that a decision was charged to. */
export function checksOf(decision: Decision): Check[] {
  return Outcome.chargesOf(decision).map(({ check }) => check);
}

type Alert = (check: Check, result: Result, decision: Decision) => void;

export class Ledger {
  readonly #store: Store;
  readonly #alert: Alert;
  /** By their `ttl`. */
  readonly #slots = new Map<number, Slots>();

  /** `alert` hears the result of each settlement that may have reached a threshold. */
  constructor(store: Store, alert: Alert) {
    this.#store = store;
    this.#alert = alert;
  }

  /** Replaces what was charged with the actual cost, once for each rule. A bad cost throws, and changes nothing. */
  settle(decision: Decision, actual: PerRule<number>): Promise<void> {
    if (typeof actual !== "object") readCost(actual);
    const charges = Outcome.chargesOf(decision);
    const costs = charges.map(({ check }) => settledCost(check, actual));
    const writes = charges.map((charge, index) => this.#settleOne(decision, charge, costs[index]));
    (decision as Outcome).sumUp();
    return allDone(writes);
  }

  /** Keeps a concurrency slot until it is released. */
  hold(check: Check, { receipt }: Result): void {
    if (!receipt || receipt.cost === 0) return;
    const ttlMs = check.quota.windowMs;
    if (!this.#slots.has(ttlMs)) this.#slots.set(ttlMs, new Slots(this.#store, ttlMs));
    this.#slots.get(ttlMs)?.hold(check, receipt);
  }

  release(decision: Decision): Promise<void> {
    return allDone(
      Outcome.chargesOf(decision).map(({ check, receipt }) =>
        this.#slots.get(check.quota.windowMs)?.release(receipt),
      ),
    );
  }

  releaseAll(): Promise<void> {
    return allDone(Array.from(this.#slots.values(), (slots) => slots.releaseAll()));
  }

  #settleOne(decision: Decision, charge: Charge, cost: number | undefined): unknown {
    if (cost === undefined) return undefined;
    const { check, receipt, isSettled } = charge;
    // Confirming a provisional charge as it stands leaves the one settlement for later.
    if (receipt.provisional && cost === receipt.cost) charge.receipt = { ...receipt, provisional: false };
    else charge.isSettled = true;
    if (isSettled || (cost === receipt.cost && !receipt.provisional)) return undefined;
    const figures = decision.rules.find(({ name }) => name === check.quota.name);
    if (figures) showSettlement(figures, check.quota, cost - receipt.cost);
    const results = this.#store.run(Operation.Settle, [followUp(check, receipt, cost)]);
    if (!check.quota.alertAt) return results;
    return Promise.resolve(results).then(([result]) => this.#alert(check, result, decision));
  }
}

/** What a charge turned out to cost, if the settlement touches it. */
function settledCost({ quota, keepsCost }: Check, actual: PerRule<number>): number | undefined {
  if (quota.kind === Kind.Concurrency || (keepsCost && typeof actual !== "object")) return undefined;
  const cost = forRule(actual, quota.name);
  return cost === undefined ? undefined : Math.min(readCost(cost), MAX_SETTLED_COST);
}

/** The store may answer too late for a response's headers, so the new figures are worked out here. */
function showSettlement(figures: RuleDecision, quota: Quota, difference: number): void {
  figures.used = Math.max(0, figures.used + difference);
  figures.remaining = Math.max(0, figures.limit - figures.used);
  figures.overage = overageOf(quota, figures.used, figures.limit);
  if (figures.used < figures.limit + quota.overage) figures.nextMs = 0;
  else if (difference > 0) figures.nextMs = figures.resetMs;
}

const DONE = Promise.resolve();

function allDone(tasks: unknown[]): Promise<void> {
  // The memory store's tasks are done already.
  return tasks.some((task) => task instanceof Promise) ? Promise.all(tasks).then(() => {}) : DONE;
}
