import type { Check } from "../../stores/contract.ts";
import type { Decision } from "../decision.ts";
import { counterIds } from "./counter-id.ts";
import { type Decider, Line } from "./line.ts";
import { Sleepers } from "./sleepers.ts";
import { WaitError } from "./wait-error.ts";
import { Waiter } from "./waiter.ts";

const MAX_WAITING = 100_000;

/** The calls of `wait`, in a line for each key. */
export class WaitQueue {
  readonly sleepers: Sleepers = new Sleepers();
  readonly #engine: Decider;
  readonly #lines = new Map<string, Line>();
  /** One listener for each signal, however many waiters share it: Node warns past ten. */
  readonly #bySignal = new WeakMap<AbortSignal, Set<Waiter>>();
  #waiting = 0;

  constructor(engine: Decider) {
    this.#engine = engine;
  }

  get isEmpty(): boolean {
    return this.#waiting === 0;
  }

  /** Throws at once if the call cannot wait. */
  join(makeChecks: () => Check[], signal?: AbortSignal, timeoutMs?: number): Promise<Decision> {
    const checks = makeChecks();
    signal?.throwIfAborted();
    if (this.#waiting >= MAX_WAITING) {
      throw new WaitError("WAIT_QUEUE_FULL", "100,000 calls are waiting already. Start fewer at a time.");
    }

    const sharingSignal = signal && this.#waitersOf(signal);
    const line = this.#lineFor(counterIds(checks));
    const waiter = new Waiter(makeChecks, () => {
      this.#waiting--;
      sharingSignal?.delete(waiter);
      line.delete(waiter);
    });
    this.#waiting++;
    sharingSignal?.add(waiter);
    if (timeoutMs !== undefined) waiter.giveUpAfter(timeoutMs);
    line.add(waiter, checks);
    return waiter.turn;
  }

  /** Rejects every waiter, and resolves once their refunds have been put to the store. */
  async close(): Promise<void> {
    const lines = [...this.#lines.values()];
    // Whoever comes later starts a new line, and so cannot hold this up.
    this.#lines.clear();
    for (const waiter of lines.flatMap((line) => line.all))
      waiter.reject(new WaitError("WAIT_CLOSED", "The limiter was closed."));
    await Promise.all(lines.map((line) => line.served));
  }

  #lineFor(counters: string[]): Line {
    const id = counters.length === 1 ? counters[0] : JSON.stringify(counters);
    const known = this.#lines.get(id);
    if (known) return known;
    const line = new Line(counters, this.#engine, this.sleepers, () => {
      if (this.#lines.get(id) === line) this.#lines.delete(id);
    });
    this.#lines.set(id, line);
    return line;
  }

  #waitersOf(signal: AbortSignal): Set<Waiter> {
    const known = this.#bySignal.get(signal);
    if (known) return known;
    const waiters = new Set<Waiter>();
    this.#bySignal.set(signal, waiters);
    signal.addEventListener("abort", () => {
      for (const waiter of waiters) waiter.reject(signal.reason);
    });
    return waiters;
  }
}
