import { setImmediate as nextTurn } from "node:timers/promises";
import { Operation } from "../kernel/types.ts";
import type { Check, Receipt, Results, Store } from "../stores/contract.ts";
import { followUp } from "../stores/results.ts";

/** However long the `ttl`, held slots stay in the last few entries of their log. */
const MAX_RENEWAL_MS = 60_000;
/** Requests are served between groups of renewals, however many slots are held. */
const RENEWALS_PER_TURN = 1000;

interface Slot {
  check: Check;
  /** Each renewal gives a new one. */
  receipt: Receipt;
  /** Set while one is under way. */
  renewal: Promise<void> | undefined;
}

/** The concurrency slots of one `ttl` that this process holds. It renews them until they are released. */
export class Slots {
  readonly #store: Store;
  readonly #ttlMs: number;
  /** By the receipt that each was first given. */
  readonly #held = new Map<Receipt, Slot>();
  #timer: NodeJS.Timeout | undefined;
  #renewing = false;

  constructor(store: Store, ttlMs: number) {
    this.#store = store;
    this.#ttlMs = ttlMs;
  }

  hold(check: Check, receipt: Receipt): void {
    this.#held.set(receipt, { check, receipt, renewal: undefined });
    // Two renewals can fail before a slot lapses.
    this.#timer ??= setInterval(() => this.#renewAll(), Math.min(this.#ttlMs / 4, MAX_RENEWAL_MS)).unref();
  }

  /** It gives a promise only if it has to wait. */
  release(firstReceipt: Receipt): unknown {
    const slot = this.#held.get(firstReceipt);
    if (!slot) return undefined;
    this.#held.delete(firstReceipt);
    return slot.renewal ? slot.renewal.then(() => this.#free(slot)) : this.#free(slot);
  }

  async releaseAll(): Promise<void> {
    await Promise.all([...this.#held.keys()].map((receipt) => this.release(receipt)));
  }

  #free({ check, receipt }: Slot): Results {
    return this.#store.run(Operation.Settle, [followUp(check, receipt, 0)]);
  }

  async #renewAll(): Promise<void> {
    if (this.#held.size === 0) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
    if (this.#renewing) return;
    this.#renewing = true;
    let started = 0;
    for (const [firstReceipt, slot] of [...this.#held]) {
      if (!this.#held.has(firstReceipt) || slot.renewal) continue;
      slot.renewal = this.#renew(slot);
      if (++started % RENEWALS_PER_TURN === 0) await nextTurn();
    }
    this.#renewing = false;
  }

  async #renew(slot: Slot): Promise<void> {
    const [{ receipt }] = await this.#store.run(Operation.Renew, [followUp(slot.check, slot.receipt, 1)]);
    // A renewal that did not reach the store gives no receipt, and is tried again.
    slot.receipt = receipt ?? slot.receipt;
    slot.renewal = undefined;
  }
}
