import type { Lag } from "./lag.ts";
import type { Load } from "./load.ts";
import type { Patience } from "./patience.ts";

/** The pace runs a little ahead of the measured capacity, to find any more. */
const LEAD = 1.04;
/** After a gap, this much work may start at once. Requests that start together fall due together. */
const MAX_BURST_MS = 12;
/** A lag of this much cuts the pace to 1/e. The cut soon fades, unless the lag goes on. */
const CUT_MS = 145;
const CUT_FADES_MS = 30;
const MAX_LAG_MS = 150;
/** After this long without lag the pace is e times the measured capacity, and soon it holds nothing back. */
const RISE_MS = 200;
/** A handler's waits hide the effect of a rise for a while, so under overload it is slower. */
const WARY_RISE_MS = 1000;
/** Overload is plain before shedding begins, if this much work waits and the loop has lately lagged by this much. */
const DEEP_BACKLOG_MS = 1000;
const SEVERE_LAG_MS = 50;
const WORST_LAG_FADES_MS = 1000;

/**
 * Spaces out the starts of requests. Starting one can be cheap and its work come after an `await`, so an idle
 * moment does not prove that there is room.
 *
 * Each start waits for as long as a request has lately cost. So the pace needs no count of requests in flight, which
 * idle streams would inflate. That cost can be far too high, as when cheap requests follow dear ones, so only lag
 * keeps the pace down. Without it the pace rises, slowly at first and then ever faster.
 */
export class Pace {
  readonly #load: Load;
  readonly #lag: Lag;
  readonly #patience: Patience;
  #laggedAt = -Infinity;
  // These two are as of `laggedAt`.
  #lagMs = 0;
  #worstLagMs = 0;
  /** When the last start was due, on the handlers' clock. */
  #dueAt = -Infinity;

  constructor(load: Load, lag: Lag, patience: Patience) {
    this.#load = load;
    this.#lag = lag;
    this.#patience = patience;
  }

  /** How long until another request may start. */
  get delayMs(): number {
    return Math.max(0, this.#dueAt + this.#intervalMs() - this.#load.handlerClock);
  }

  countStart(): void {
    this.#dueAt = Math.max(this.#dueAt + this.#intervalMs(), this.#load.handlerClock - MAX_BURST_MS);
  }

  /** Takes in the load's last sample, and the lag as it now stands. */
  advance(): void {
    // Until overload is plain, rest counts twice: it is better to run late than to cause shedding.
    if (!this.#isWary()) this.#dueAt -= this.#load.idleMs;
    const { ms } = this.#lag;
    if (ms === 0) return;
    this.#lagMs = Math.min(MAX_LAG_MS, Math.max(ms, this.#lagMs * this.#fade(CUT_FADES_MS)));
    this.#worstLagMs = Math.max(this.#lagMs, this.#worstLagMs * this.#fade(WORST_LAG_FADES_MS));
    this.#laggedAt = this.#load.sampledAt;
  }

  #intervalMs(): number {
    const { isStrained, sampledAt, costMs } = this.#load;
    if (!isStrained || this.#lag.isBackground) return 0;
    const cut = (this.#lagMs * this.#fade(CUT_FADES_MS)) / CUT_MS;
    const rise = ((sampledAt - this.#laggedAt) / (this.#isWary() ? WARY_RISE_MS : RISE_MS)) ** 2;
    return (costMs / LEAD) * Math.exp(cut - rise);
  }

  #isWary(): boolean {
    const { isShedding, backlogMs } = this.#patience;
    return isShedding || (backlogMs > DEEP_BACKLOG_MS && this.#worstLagMs > SEVERE_LAG_MS);
  }

  #fade(overMs: number): number {
    return Math.exp((this.#laggedAt - this.#load.sampledAt) / overMs);
  }
}
