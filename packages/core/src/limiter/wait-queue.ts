import { setTimeout as sleep } from "node:timers/promises";
import type { RuleCheck } from "../rules/rule.ts";
import { createCheck } from "../stores/store.ts";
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
  /** Never put to the store themselves: each attempt takes copies. */
  checks: RuleCheck[];
  /** Aborts when the waiter leaves, for whatever reason. */
  left: AbortController;
  resolve(decision: Decision): void;
  reject(error: unknown): void;
}

interface Line {
  /** Those who have yet to be allowed. */
  waiters: Set<Waiter>;
  serving: boolean;
  /** Resolves when all who were allowed have waited out their delays. */
  gone?: Promise<void>;
}

/** One rule's counter for one key, as waiters know it. */
export const counterId = (ruleName: string, key: string): string => `${ruleName}\n${key}`;

export function counterIds(checks: RuleCheck[]): string[] {
  return checks.filter(({ quota }) => !quota.shadow).map(({ quota, key }) => counterId(quota.name, key));
}

/** A line of callers for each key. Only the first of a line asks the store, and it sleeps for as long as it is told. */
export class WaitQueue {
  readonly #engine: Engine;
  readonly #lines = new Map<string, Line>();
  readonly #all = new Set<Waiter>();
  /** For each counter, how to wake the first waiters of the lines that need it. */
  readonly #sleepers = new Map<string, Set<() => void>>();
  /** One listener for each signal, however many waiters share it: Node warns past ten. */
  readonly #bySignal = new WeakMap<AbortSignal, Set<Waiter>>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  async join(checks: RuleCheck[], signal?: AbortSignal, timeoutMs?: number): Promise<Decision> {
    signal?.throwIfAborted();
    if (checks.some(({ cost, quota }) => cost > quota.capacity && !quota.shadow)) throw tooCostly();
    if (this.#all.size >= MAX_WAITING) {
      throw new WaitError("WAIT_QUEUE_FULL", "100,000 calls are waiting already. Start fewer at a time.");
    }

    const id = JSON.stringify(counterIds(checks));
    const line = this.#lines.get(id) ?? { waiters: new Set<Waiter>(), serving: false };
    let waiter!: Waiter;
    const turn = new Promise<Decision>((resolve, reject) => {
      waiter = { checks, left: new AbortController(), resolve, reject };
    });
    const groups = [this.#all, line.waiters, ...(signal ? [this.#waitersOf(signal)] : [])];
    for (const group of groups) group.add(waiter);
    if (timeoutMs !== undefined) {
      const timedOut = (): void =>
        waiter.reject(new WaitError("WAIT_TIMEOUT", `No turn came in ${timeoutMs} ms.`));
      pause(timeoutMs, waiter.left.signal).then(timedOut);
    }
    if (!line.serving) this.#serve(id, line);

    try {
      return await turn;
    } finally {
      for (const group of groups) group.delete(waiter);
      waiter.left.abort(LEFT);
    }
  }

  get isEmpty(): boolean {
    return this.#all.size === 0;
  }

  /** Something was given back to these counters, so the longest sleeper on each looks again at once. */
  wake(counters: string[]): void {
    for (const counter of counters) this.#sleepers.get(counter)?.values().next().value?.();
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
    line.serving = true;
    // A Set's iterator skips those who have left, and reaches those who join later.
    for (const waiter of line.waiters) {
      const decision = await this.#untilAllowed(waiter).catch(waiter.reject);
      line.waiters.delete(waiter);
      // The next in line books its turn while this one waits out a delay, but never goes before it.
      if (decision) line.gone = this.#letGo(waiter, decision, line.gone);
    }
    line.serving = false;

    const { gone } = line;
    await gone;
    if (!line.serving && line.gone === gone && this.#lines.get(id) === line) this.#lines.delete(id);
  }

  async #untilAllowed({ checks, left }: Waiter): Promise<Decision | undefined> {
    while (!left.signal.aborted) {
      // Set before asking, or a slot that is freed while the refusal is on its way would wake nobody.
      const alarm = this.#setAlarm(counterIds(checks), left.signal);
      try {
        const copies = checks.map(({ quota, key, cost }) => createCheck(quota, key, cost));
        const decision = await this.#engine.attempt(copies);
        if (decision.allowed) return decision;
        if (decision.reason === "too-costly") throw tooCostly();
        await pause(Math.min(decision.retryAfterMs, MAX_SLEEP_MS), alarm.signal);
      } finally {
        alarm.ring();
      }
    }
  }

  /** Its signal aborts when one of the counters is woken, when the waiter leaves, or on `ring`. */
  #setAlarm(counters: string[], left: AbortSignal): { signal: AbortSignal; ring(): void } {
    const alarm = new AbortController();
    const ring = (): void => {
      alarm.abort(LEFT);
      left.removeEventListener("abort", ring);
      for (const counter of counters) {
        const sleepers = this.#sleepers.get(counter);
        if (sleepers?.delete(ring) && sleepers.size === 0) this.#sleepers.delete(counter);
      }
    };
    left.addEventListener("abort", ring);
    for (const counter of counters) {
      this.#sleepers.set(counter, (this.#sleepers.get(counter) ?? new Set<() => void>()).add(ring));
    }
    return { signal: alarm.signal, ring };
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

function tooCostly(): WaitError {
  return new WaitError(
    "WAIT_TOO_COSTLY",
    "This cost is more than a rule ever allows at once, so no wait would help.",
  );
}
