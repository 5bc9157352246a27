import type { Lag } from "./lag.ts";
import type { Load } from "./load.ts";
import type { Patience } from "./patience.ts";

/** This part of the loop's time is given out. The cost may be guessed too high, so it is more while all is well. */
const SHARE = { usual: 0.96, hopeful: 1.2 };
/** Time is kept for this long, since nothing can start during a dear request's work. */
const KEEPS_MS = { shedding: 50, otherwise: 200 };
/** An answer is quick within these parts of the usual time, and gets most of its credit back. */
const QUICK = { ifWorked: 0.1, ifNot: 0.5, refund: 0.75 };

/** Where the work comes late, to follow the answers would make waves. So the loop's time is given out evenly instead. */
export class Clock {
  readonly #load: Load;
  readonly #lag: Lag;
  readonly #patience: Patience;

  constructor(load: Load, lag: Lag, patience: Patience) {
    this.#load = load;
    this.#lag = lag;
    this.#patience = patience;
  }

  get setsPace(): boolean {
    const { answers, laterCostMs, costMs } = this.#load;
    return answers.areSlow && laterCostMs >= costMs / 4;
  }

  /** It goes by the cost of earlier requests, which is no reason to hold others beside an idle loop. */
  get holdsNone(): boolean {
    return this.setsPace && this.#load.strain.isAtEase && !this.#patience.isShedding;
  }

  /** The work that the load's last sample makes room for. */
  get givenMs(): number {
    const { cut } = this.#lag;
    const share = this.#patience.isOverdrawn || cut > 0 ? SHARE.usual * (1 - cut) : SHARE.hopeful;
    return (this.#load.idleMs + this.#load.laterWorkMs) * share;
  }

  get keptMs(): number {
    return this.#patience.isShedding ? KEEPS_MS.shedding : KEEPS_MS.otherwise;
  }

  /** Gives the credit that a request gets back, for not being one of the slow. */
  refund(tookMs: number, hasWorked: boolean): number {
    if (tookMs > (hasWorked ? QUICK.ifWorked : QUICK.ifNot) * this.#load.answers.usualMs) return 0;
    this.#load.discountStart(QUICK.refund);
    return hasWorked || this.#patience.isShedding ? QUICK.refund : 1;
  }
}
