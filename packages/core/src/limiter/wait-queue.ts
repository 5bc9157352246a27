import { setTimeout as sleep } from "node:timers/promises";
import type { RuleCheck } from "../rules/rule.ts";
import type { Decision } from "./decision.ts";
import type { Engine } from "./engine.ts";

const MAX_WAITING = 100_000;
/** A sleeper looks again this often, in case a refund or a reset elsewhere has made room. */
const MAX_SLEEP_MS = 5000;

export type WaitErrorCode = "WAIT_TIMEOUT" | "WAIT_QUEUE_FULL" | "WAIT_TOO_COSTLY" | "WAIT_CLOSED";

/** Why `wait` gave up. It rejects, so that the code after it runs only when allowed. */
export class WaitError extends Error {
  override readonly name = "WaitError";
  readonly code: WaitErrorCode;

  constructor(code: WaitErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

interface Waiter {
  makeChecks(): RuleCheck[];
  /** Aborts when the waiter leaves, for whatever reason. */
  left: AbortController;
  resolve(decision: Decision): void;
  reject(error: unknown): void;
}

interface Line {
  waiters: Set<Waiter>;
  /** Ends the sleep of the first waiter. */
  wake?: () => void;
}

/** A line of callers for each key. Only the first of a line asks the store, and it sleeps for as long as it is told. */
export class WaitQueue {
  readonly #engine: Engine;
  readonly #lines = new Map<string, Line>();
  readonly #all = new Set<Waiter>();
  /** One listener for each signal, however many waiters share it: Node warns past ten. */
  readonly #bySignal = new WeakMap<AbortSignal, Set<Waiter>>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  async join(makeChecks: Waiter["makeChecks"], signal?: AbortSignal, timeoutMs?: number): Promise<Decision> {
    signal?.throwIfAborted();
    const checks = makeChecks();
    if (checks.some(({ cost, quota }) => cost > quota.capacity && !quota.shadow)) throw tooCostly();
    if (this.#all.size >= MAX_WAITING) {
      throw new WaitError("WAIT_QUEUE_FULL", "100,000 calls are waiting already. Start fewer at a time.");
    }

    const id = lineId(checks);
    const line = this.#lines.get(id) ?? { waiters: new Set<Waiter>() };
    let waiter!: Waiter;
    const turn = new Promise<Decision>((resolve, reject) => {
      waiter = { makeChecks, left: new AbortController(), resolve, reject };
    });
    const groups = [this.#all, line.waiters, ...(signal ? [this.#waitersOf(signal)] : [])];
    for (const group of groups) group.add(waiter);
    if (timeoutMs !== undefined) {
      const timedOut = (): void =>
        waiter.reject(new WaitError("WAIT_TIMEOUT", `No turn came in ${timeoutMs} ms.`));
      pause(timeoutMs, waiter.left.signal).then(timedOut);
    }
    if (!this.#lines.has(id)) this.#serve(id, line);

    try {
      return await turn;
    } finally {
      for (const group of groups) group.delete(waiter);
      waiter.left.abort(LEFT);
    }
  }

  /** Has the line for these checks look again at once, as something was given back to them. */
  wake(checks: RuleCheck[]): void {
    if (this.#lines.size > 0) this.#lines.get(lineId(checks))?.wake?.();
  }

  close(): void {
    for (const waiter of this.#all) waiter.reject(new WaitError("WAIT_CLOSED", "The limiter was closed."));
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

  async #serve(id: string, line: Line): Promise<void> {
    this.#lines.set(id, line);
    let ahead: Promise<unknown> | undefined;
    // A Set's iterator skips those who have left, and reaches those who join later.
    for (const waiter of line.waiters) {
      const decision = await this.#untilAllowed(waiter, line).catch(waiter.reject);
      // The next in line books its turn while this one waits out a delay, but never goes before it.
      if (decision) ahead = this.#letGo(waiter, decision, ahead);
    }
    this.#lines.delete(id);
  }

  async #untilAllowed(waiter: Waiter, line: Line): Promise<Decision | undefined> {
    const { signal } = waiter.left;
    while (!signal.aborted) {
      const decision = await this.#engine.attempt(waiter.makeChecks());
      if (decision.allowed) return decision;
      if (decision.reason === "too-costly") throw tooCostly();
      if (signal.aborted) return;
      const nap = new AbortController();
      const wake = (): void => nap.abort(LEFT);
      line.wake = wake;
      signal.addEventListener("abort", wake);
      await pause(Math.min(decision.retryAfterMs, MAX_SLEEP_MS), nap.signal);
      signal.removeEventListener("abort", wake);
    }
  }

  async #letGo(waiter: Waiter, decision: Decision, ahead: Promise<unknown> | undefined): Promise<void> {
    await Promise.all([ahead, pause(decision.delayMs, waiter.left.signal)]);
    if (!waiter.left.signal.aborted) return waiter.resolve(decision);
    this.#engine.settle(decision, 0);
    this.#engine.release(decision);
  }
}

/** An abort without a reason would build an error, stack and all. */
const LEFT = Symbol("left");
/** Node fires a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Sleeps until the time is up or the signal aborts. */
async function pause(ms: number, signal: AbortSignal): Promise<void> {
  for (let left = ms; left > 0 && !signal.aborted; left -= MAX_TIMER_MS) {
    await sleep(Math.min(left, MAX_TIMER_MS), undefined, { signal }).catch(() => {});
  }
}

function lineId(checks: RuleCheck[]): string {
  return JSON.stringify(
    checks.filter(({ quota }) => !quota.shadow).map(({ quota, key }) => [quota.name, key]),
  );
}

function tooCostly(): WaitError {
  return new WaitError(
    "WAIT_TOO_COSTLY",
    "This cost is more than a rule ever allows at once, so no wait would help.",
  );
}
