import { setImmediate as nextTurn } from "node:timers/promises";
import { Operation } from "../kernel/types.ts";
import { type Check, followUp, type Store } from "../stores/store.ts";

/** However long the `ttl`, held slots stay in the last few entries of their log. */
const MAX_RENEWAL_MS = 60_000;
/** Requests are served between groups of renewals, however many slots are held. */
const RENEWALS_PER_TURN = 1000;

/** The concurrency slots of one `ttl` that this process holds. It renews them until they are released. */
export class Slots {
  readonly #store: Store;
  readonly #ttlMs: number;
  /** Each slot, with its renewal if one is under way. */
  readonly #held = new Map<Check, Promise<void> | undefined>();
  #timer: NodeJS.Timeout | undefined;
  #renewing = false;

  constructor(store: Store, ttlMs: number) {
    this.#store = store;
    this.#ttlMs = ttlMs;
  }

  hold(slot: Check): void {
    this.#held.set(slot, undefined);
    // Two renewals can fail before a slot lapses.
    this.#timer ??= setInterval(() => this.#renewAll(), Math.min(this.#ttlMs / 4, MAX_RENEWAL_MS)).unref();
  }

  async release(slot: Check): Promise<void> {
    const renewal = this.#held.get(slot);
    if (!this.#held.delete(slot)) return;
    // A renewal changes the receipt.
    if (renewal) await renewal;
    await (slot.chargedBy ?? this.#store).run(Operation.Adjust, [followUp(slot, -1)]);
  }

  async releaseAll(): Promise<void> {
    await Promise.all([...this.#held.keys()].map((slot) => this.release(slot)));
  }

  async #renewAll(): Promise<void> {
    if (this.#held.size === 0) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
    if (this.#renewing) return;
    this.#renewing = true;
    let started = 0;
    for (const slot of [...this.#held.keys()]) {
      if (!this.#held.has(slot) || this.#held.get(slot)) continue;
      this.#held.set(slot, this.#renew(slot));
      if (++started % RENEWALS_PER_TURN === 0) await nextTurn();
    }
    this.#renewing = false;
  }

  async #renew(slot: Check): Promise<void> {
    const renewed = followUp(slot, 1);
    await (slot.chargedBy ?? this.#store).run(Operation.Renew, [renewed]);
    if (!renewed.degraded) slot.mark = renewed.mark;
    if (this.#held.has(slot)) this.#held.set(slot, undefined);
  }
}
