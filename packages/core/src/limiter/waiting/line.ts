import type { Check } from "../../stores/contract.ts";
import { atCost } from "../../stores/results.ts";
import type { Decision } from "../decision.ts";
import { checksOf } from "../ledger.ts";
import { CancellableSleep } from "./cancellable-sleep.ts";
import type { Sleepers } from "./sleepers.ts";
import { tooCostly, WaitError } from "./wait-error.ts";
import type { Waiter } from "./waiter.ts";

/** A sleeper looks again this often, in case a refund or a reset elsewhere has made room. */
const MAX_SLEEP_MS = 5000;

/** What a line needs of the engine. */
export interface Decider {
  attempt(checks: readonly Check[]): Promise<Decision>;
  peek(checks: readonly Check[]): Promise<Decision>;
  refund(decision: Decision): Promise<void>;
}

/** Those who wait for the same counters. Only the first asks the store, and it sleeps for as long as it is told. */
export class Line {
  /** Resolves when nobody is left, and every refund has been put to the store. */
  served: Promise<void> | undefined;
  readonly #counters: string[];
  readonly #engine: Decider;
  readonly #sleepers: Sleepers;
  readonly #onEmpty: () => void;
  /** Those who have yet to be allowed. */
  readonly #waiters = new Set<Waiter>();
  /** Those who have been, and are waiting out their delays. */
  readonly #booked = new Map<Waiter, Decision>();
  /** Resolves when all of those have gone. */
  #gone: Promise<void> | undefined;
  /** Counts the times that a block has sent the booked back. */
  #recalls = 0;
  /** As the store last said, on the monotonic clock. */
  #blockedUntil = 0;
  #isServing = false;

  constructor(counters: string[], engine: Decider, sleepers: Sleepers, onEmpty: () => void) {
    this.#counters = counters;
    this.#engine = engine;
    this.#sleepers = sleepers;
    this.#onEmpty = onEmpty;
  }

  add(waiter: Waiter, checks: Check[]): void {
    this.#waiters.add(waiter);
    if (!this.#isServing) this.served = this.#serve();
    else {
      // Neither has to reach the front to hear that waiting is no use.
      if (waiter.deadline < this.#blockedUntil) this.#sleepers.wakeAll(this.#counters);
      if (checks.some(({ cost, quota }) => cost > quota.capacity)) this.#leaveIfTooCostly(waiter, checks);
    }
  }

  delete(waiter: Waiter): void {
    this.#waiters.delete(waiter);
  }

  /** In the order that they came. */
  get all(): Waiter[] {
    return [...this.#booked.keys(), ...this.#waiters];
  }

  /** Only the store knows of an override or a grant. */
  async #leaveIfTooCostly(waiter: Waiter, checks: Check[]): Promise<void> {
    if ((await this.#engine.peek(checks)).reason === "too-costly") waiter.reject(tooCostly());
  }

  async #serve(): Promise<void> {
    this.#isServing = true;
    // A Set's iterator skips those who have left, and reaches those who join later.
    for (const waiter of this.#waiters) {
      const recalls = this.#recalls;
      const decision = await this.#untilAllowed(waiter);
      if (decision && recalls === this.#recalls) this.#admit(waiter, decision);
      else if (decision) this.#engine.refund(decision);
    }
    this.#isServing = false;

    const gone = this.#gone;
    if (gone) await gone;
    if (!this.#isServing && this.#gone === gone) this.#onEmpty();
  }

  /** Gives nothing if the waiter leaves or is sent back first. */
  async #untilAllowed(waiter: Waiter): Promise<Decision | undefined> {
    const recalls = this.#recalls;
    for (let isFirst = true; !waiter.hasLeft && recalls === this.#recalls; isFirst = false) {
      const pause = new CancellableSleep();
      waiter.pause = pause;
      // A slot can be freed while the refusal is on its way. Listing is dear, and most first attempts pass.
      const { wakes } = this.#sleepers;
      if (!isFirst) this.#sleepers.add(this.#counters, pause);
      try {
        const decision = await this.#engine.attempt(waiter.makeChecks());
        this.#blockedUntil = 0;
        if (decision.allowed) return decision;
        this.#noteBlock(decision);
        if (decision.reason === "too-costly") throw tooCostly();
        if (isFirst && wakes !== this.#sleepers.wakes) continue;
        this.#sleepers.add(this.#counters, pause);
        await pause.sleep(Math.min(decision.retryAfterMs, MAX_SLEEP_MS));
      } catch (error) {
        waiter.reject(error);
      } finally {
        this.#sleepers.delete(this.#counters, pause);
      }
    }
  }

  /** Turns away at once those whose timeout would end within a block. */
  #noteBlock({ rules }: Decision): void {
    const blocks = rules.filter(({ reason, shadow }) => reason === "blocked" && !shadow);
    const blockedMs = Math.max(0, ...blocks.map(({ retryAfterMs }) => retryAfterMs));
    if (blockedMs === 0) return;
    this.#blockedUntil = performance.now() + blockedMs;
    const message = `The key is blocked for another ${blockedMs} ms, which is past the timeout.`;
    for (const waiter of this.#waiters) {
      if (waiter.deadline < this.#blockedUntil) waiter.reject(new WaitError("WAIT_TIMEOUT", message));
    }
  }

  /** The next in line books its turn while this one waits out a delay, but never goes before it. */
  #admit(waiter: Waiter, decision: Decision): void {
    this.#waiters.delete(waiter);
    if (decision.delayMs === 0 && this.#booked.size === 0) this.#letGo(waiter, decision);
    else this.#gone = this.#waitOutDelay(waiter, decision);
  }

  async #waitOutDelay(waiter: Waiter, decision: Decision): Promise<void> {
    const ahead = this.#gone;
    const isBooked = (): boolean => this.#booked.get(waiter) === decision;
    this.#booked.set(waiter, decision);
    waiter.pause = new CancellableSleep();
    if (!waiter.hasLeft) await waiter.pause.sleep(decision.delayMs);
    // A block may have come since the turn was booked, from any process.
    const isBlocked =
      decision.delayMs > 0 && isBooked() && !waiter.hasLeft && (await this.#isBlocked(decision));
    await ahead;
    if (!isBooked()) return;
    if (isBlocked) return this.#recall();
    this.#booked.delete(waiter);
    this.#letGo(waiter, decision);
  }

  #letGo(waiter: Waiter, decision: Decision): void {
    if (waiter.hasLeft) this.#engine.refund(decision);
    else waiter.resolve(decision);
  }

  async #isBlocked(decision: Decision): Promise<boolean> {
    const checks = checksOf(decision).map((check) => atCost(check, 0));
    return (await this.#engine.peek(checks)).reason === "blocked";
  }

  /** Sends all who have turns back to the front of the line. They book again after the block, and so go at the rule's pace. */
  #recall(): void {
    const { all } = this;
    // The last goes first, as a queue gives back only its last place.
    for (const decision of [...this.#booked.values()].reverse()) this.#engine.refund(decision);
    this.#booked.clear();
    this.#waiters.clear();
    this.#recalls++;
    for (const waiter of all) {
      waiter.pause?.cancel();
      if (!waiter.hasLeft) this.#waiters.add(waiter);
    }
    if (!this.#isServing && this.#waiters.size > 0) this.served = this.#serve();
  }
}
