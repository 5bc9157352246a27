import { type Load, READ_MS } from "./load.ts";

/** A turn may take this much longer than one request does. Chance alone makes such turns at 70% of capacity. */
const TOLERANCE_MS = 22;
/** While connections wait to be accepted, a turn may do this much besides. */
const WORK_PER_ACCEPT_MS = 0.25;
/** Time that they lose counts for this much of a long turn's, since the gate can still act between them. */
const ACCEPT_WEIGHT = 0.5;
const MAX_BEHIND_MS = 300;
/** Turns that lag alike for this long are put to a test: the pace falls until hardly anything starts. */
const TEST_AFTER_MS = 100;
/** If they still lag after this long, they are busy with something else, such as a job or TLS handshakes. */
const BACKGROUND_AFTER_MS = 300;
/** One new request a turn looks steady too, so while connections wait the test is repeated this often. */
const RETEST_MS = 2000;
const STEADY_RATIO = 1.5;
const STEADY_WITHIN_MS = 20;
/** One long turn proves nothing. */
const MAX_STEADY_STEP_MS = 60;

/**
 * Watches the loop's turns for work that piles up after an `await`, where the gate cannot see it. With kept-alive
 * connections, that makes a long turn. With new ones turns stay short, but Node accepts only one in each, so they
 * fall behind in the kernel.
 */
export class Lag {
  /** How long the loop has been busy in this turn. */
  turnMs = 0;
  readonly #load: Load;
  /** The same, but for reading requests. */
  #workMs = 0;
  #behindMs = 0;
  #steadyMs = 0;
  #shortestMs = 0;

  constructor(load: Load) {
    this.#load = load;
  }

  /** By how much work is piling up. */
  get ms(): number {
    const lagMs = this.#beyondTolerance();
    return lagMs > 0 && !this.isBackground ? lagMs + Math.max(0, this.#steadyMs - TEST_AFTER_MS) : 0;
  }

  get isTesting(): boolean {
    return this.#steadyMs > TEST_AFTER_MS && !this.isBackground;
  }

  /** Something other than handlers fills every turn. To hold them back would only feed it. */
  get isBackground(): boolean {
    return this.#steadyMs > BACKGROUND_AFTER_MS;
  }

  /** How long a request that is read now may have waited in the kernel. */
  get unreadMs(): number {
    return this.turnMs + this.#behindMs;
  }

  /** Adds the load's last sample to the turn. */
  advance(): void {
    const { busyMs, idleMs } = this.#load;
    // A loop that rested had nothing left to read or to run.
    if (idleMs > 0) this.turnMs = this.#workMs = this.#behindMs = this.#steadyMs = 0;
    this.turnMs += Math.max(0, busyMs - idleMs);
    this.#workMs += Math.max(0, busyMs - idleMs - READ_MS);
  }

  endTurn(arrivals: number): void {
    const workMs = this.#workMs;
    // More arrivals than this came on connections that were already open.
    const isAccepting = arrivals === 1 || arrivals === 2;
    // To hold back cheap requests would hardly speed up the accepting.
    const behindMs = isAccepting && !this.#load.isCheap ? this.#behindMs + workMs - WORK_PER_ACCEPT_MS : 0;
    this.#behindMs = Math.min(MAX_BEHIND_MS, Math.max(0, behindMs));
    this.#shortestMs = this.#steadyMs > 0 ? Math.min(this.#shortestMs, workMs) : workMs;

    const lags = workMs > WORK_PER_ACCEPT_MS && this.#beyondTolerance() > 0;
    // Background work keeps turns at about one length. Under a flood they grow.
    const isSteady = lags && workMs < this.#shortestMs * STEADY_RATIO + STEADY_WITHIN_MS;
    if (!isSteady) this.#steadyMs = 0;
    else if (workMs > TOLERANCE_MS) this.#steadyMs += Math.min(workMs, MAX_STEADY_STEP_MS);
    else this.#steadyMs = (this.#steadyMs + workMs * ACCEPT_WEIGHT) % RETEST_MS;
    this.turnMs = this.#workMs = 0;
  }

  #beyondTolerance(): number {
    return Math.max(this.#workMs, this.#behindMs * ACCEPT_WEIGHT) - TOLERANCE_MS - this.#load.costMs;
  }
}
