import { Operation } from "../../kernel/types.ts";
import type { Check, LateAlertListener, Quota, Result } from "../contract.ts";
import { sleep } from "../real-time.ts";
import { atCost, revised } from "../results.ts";
import { entriesFor, MAX_ENTRIES } from "./callers.ts";
import type { Health } from "./health.ts";
import { type RunShared, WRITES_AT_ONCE } from "./write-back.ts";

/** Time for a process that has just heard of a threshold to leave its mark. */
const MARKING_MS = 600;

/**
 * The shared store reports each threshold in one reply only, and that reply may be late or lost. So whoever hears of a
 * threshold leaves a mark in the store. A process that has lost a reply looks for thresholds that have none.
 */
export class LateAlerts {
  readonly listeners: WeakMap<Quota, LateAlertListener> = new WeakMap();
  readonly #runShared: RunShared;
  readonly #health: Health;
  /** The checks whose replies were lost. */
  readonly #lost: Check[] = [];
  #entries = 0;

  constructor(runShared: RunShared, health: Health) {
    this.#runShared = runShared;
    this.#health = health;
  }

  /** For a result that no request is waiting for. */
  tell(check: Check, result: Result): void {
    if (result.thresholds) this.listeners.get(check.quota)?.(check, result);
  }

  markHeard(check: Check, thresholds: readonly number[]): void {
    // Not from within the reply that is being read.
    for (const fraction of thresholds) Promise.resolve().then(() => this.#mark(check, fraction));
  }

  noteLost(check: Check): void {
    if (!check.quota.alertAt || this.#entries >= MAX_ENTRIES) return;
    this.#lost.push(atCost(check, 0));
    this.#entries += entriesFor(check);
    this.recover();
  }

  async recover(): Promise<void> {
    while (this.#lost.length > 0 && this.#health.shardsDown === 0) {
      await Promise.all(this.#lost.splice(-WRITES_AT_ONCE).map((check) => this.#recoverFor(check)));
    }
  }

  async #recoverFor(check: Check): Promise<void> {
    const [result] = await this.#runShared(Operation.Peek, [check]);
    await sleep(MARKING_MS, false);
    if (result.degraded) return void this.#lost.push(check);
    this.#entries -= entriesFor(check);
    for (const fraction of check.quota.alertAt ?? []) {
      if (fraction <= result.used / result.capacity && (await this.#mark(check, fraction))) {
        this.tell(check, revised(result, { thresholds: [fraction] }));
      }
    }
  }

  /** Resolves to whether this was the first mark. A mark is a count of its own, which ends with the caller's period. */
  async #mark(check: Check, fraction: number): Promise<boolean> {
    const name = `${check.quota.recordName}~${fraction}`;
    const quota = { ...check.quota, name, recordName: name, alertAt: undefined };
    const [{ used, degraded }] = await this.#runShared(Operation.Charge, [{ ...atCost(check, 1), quota }]);
    return used === 1 && !degraded;
  }
}
