import type { EventLoop } from "./event-loop.ts";

/** To accept a connection and read a request takes up to this long. No pace can save that time. */
export const READ_MS = 0.3;
/** On a slow or cold process, to accept and refuse a request takes nearly this long too. */
const CHEAP_MS = 1;
/** Strain builds while the loop is over 60% busy: a millisecond of rest makes up for one and a half of work. */
const REST_WORTH = 1.5;
const STRAINED_MS = 10;
const MAX_STRAIN_MS = 600;
/** How far back the cost of a request is averaged. It has to outlast a handler's waits, or the pace would swing. */
const MEMORY_MS = 500;
/** One stretch of work ages that average by no more than this, or it would wipe out the starts that caused it. */
const MAX_STRETCH_MS = 100;
/** What a long stretch took beyond this for each recent start was a pause, and is no request's cost. */
const PLAUSIBLE_COST_MS = 10;

/** Measures how hard the event loop works. It needs no timer, which a CPU granted only during requests would fool. */
export class Load {
  sampledAt: number;
  /** Counts the time that is left for handlers. It stops for reading and refusing, unless those take more than they do. */
  handlerClock = 0;
  // How the time between the last two samples was spent.
  busyMs = 0;
  idleMs = 0;
  readonly #loop: EventLoop;
  #allIdleMs: number;
  #strainMs = 0;
  // These three fade over MEMORY_MS.
  #overheadMs = 0;
  #workMs = 0;
  #starts = 0;

  constructor(loop: EventLoop) {
    this.#loop = loop;
    this.sampledAt = loop.now();
    this.#allIdleMs = loop.idleMs();
  }

  get isStrained(): boolean {
    return this.#strainMs > STRAINED_MS;
  }

  /** The part of `busyMs` that rest did not make up for. */
  get excessMs(): number {
    return this.busyMs - this.idleMs * REST_WORTH;
  }

  /** What handlers have lately taken for each request that started. */
  get costMs(): number {
    return this.#workMs / Math.max(1, this.#starts);
  }

  /** Handlers take so little, or so small a part of the loop's time, that to hold them back would not help. */
  get isCheap(): boolean {
    return this.costMs < CHEAP_MS || this.#workMs < this.#overheadMs;
  }

  countStart(): void {
    this.#starts++;
  }

  /** Catches up to `now`. Up to `overheadMs` of the work since the last sample was no handler's. */
  sample(now: number, overheadMs: number): void {
    const allIdleMs = this.#loop.idleMs();
    this.idleMs = allIdleMs - this.#allIdleMs;
    this.busyMs = Math.max(0, now - this.sampledAt - this.idleMs);
    this.sampledAt = now;
    this.#allIdleMs = allIdleMs;
    this.#strainMs = Math.min(MAX_STRAIN_MS, Math.max(0, this.#strainMs + this.excessMs));

    const workMs = Math.max(0, this.busyMs - overheadMs);
    const plausibleMs = MAX_STRETCH_MS + this.#starts * PLAUSIBLE_COST_MS;
    const fade = MEMORY_MS / (MEMORY_MS + this.idleMs + Math.min(this.busyMs, MAX_STRETCH_MS));
    this.handlerClock += this.idleMs + (this.#workMs < this.#overheadMs ? this.busyMs : workMs);
    this.#overheadMs = (this.#overheadMs + this.busyMs - workMs) * fade;
    this.#workMs = (this.#workMs + Math.min(workMs, plausibleMs)) * fade;
    this.#starts *= fade;
  }
}
