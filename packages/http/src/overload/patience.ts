import type { Lag } from "./lag.ts";
import type { Load } from "./load.ts";
import { REST_WORTH } from "./strain.ts";

/** Before shedding begins, a backlog gets this much longer to clear, or the time of a few requests if that is more. */
const GRACE_MS = 150;
const GRACE_REQUESTS = 4;
const GRACE_PAUSES = 2;
/** Or an answer's time, up to this, since only then does the work of the requests in question show. */
const MAX_GRACE_FOR_ANSWER_MS = 750;
/** Reading and rest stretch the grace by no more than this, or a backlog that stands could hold a request for ever. */
const EXTRA_GRACE = { ms: 1500, answers: 6, mostMs: 6000 };
/** A backlog is out of hand once it would take this much longer than `maxWait`. */
const LEEWAY_MS = 25;
/** Shedding would save little of the time that goes on cheap requests, so that uses up little grace. */
const CHEAP_WEIGHT = 0.2;
/** Spare time shows that there is room, and wins grace back. */
const SPARE_WEIGHT = 2;
/** At 80% of capacity, what piled up in a pause takes four times as long to clear. */
const PAUSE_LINGERS = 4;
const LONG_PAUSE_MS = 300;
/** A longer one is a process that was frozen, and must not switch protection off for minutes. */
const MAX_PAUSE_MS = 2000;
/** The process counts as overloaded for this long after it last shed a request. */
const OVERLOADED_FOR_MS = 500;

/** How things stood when a request began to wait. */
export interface Waiting {
  readonly since: number;
  /** On the clock of `Patience`. */
  readonly pressedSince: number;
  readonly isOfLightCaller: boolean;
}

/** Says how long a request may wait. Until overload is certain, a pause or a burst gets time to clear. */
export class Patience {
  /** Runs while the loop does work that shedding would save. */
  clock = 0;
  readonly #load: Load;
  readonly #lag: Lag;
  readonly #maxWaitMs: number;
  /** The work that waits, if each request costs what the last ones did. */
  #backlogMs = 0;
  #shedAt = -Infinity;
  /** The longest recent stretch in which nothing could start, such as a garbage collection. */
  #pauseMs = 0;
  #pauseClearedAt = 0;

  constructor(load: Load, lag: Lag, maxWaitMs: number) {
    this.#load = load;
    this.#lag = lag;
    this.#maxWaitMs = maxWaitMs;
  }

  get isShedding(): boolean {
    return this.#load.sampledAt < this.#shedAt + OVERLOADED_FOR_MS;
  }

  /** Some of the backlog is bound to be late, and no pause explains that. */
  get isOverdrawn(): boolean {
    const fitsMs = Math.max(this.#maxWaitMs + LEEWAY_MS, this.#recentPauseMs());
    return this.isShedding || this.#backlogMs + this.#lag.unreadMs > fitsMs;
  }

  /** Takes in the load's last sample. */
  advance(waiting: number): void {
    const { sampledAt, busyMs, idleMs, workMs, costMs, isCheap } = this.#load;
    // Shedding would not save the time that goes on reading, which will be spare once a rush has been read.
    const readingMs = busyMs - workMs;
    if (!this.#lag.isInDoubt) this.clock += isCheap ? busyMs * CHEAP_WEIGHT : workMs - readingMs;
    this.#backlogMs = waiting * costMs;
    // Nothing can be shed during a long turn, which does not end the overload.
    const wasShedding = sampledAt - busyMs < this.#shedAt + OVERLOADED_FOR_MS;
    if (wasShedding && this.#backlogMs > this.#maxWaitMs) this.noteShed();
    this.notePause(busyMs - idleMs * REST_WORTH);
  }

  noteSpare(ms: number): void {
    this.clock -= ms * SPARE_WEIGHT;
  }

  noteShed(): void {
    this.#shedAt = this.#load.sampledAt;
  }

  notePause(ms: number): void {
    const recentMs = this.#recentPauseMs();
    if (ms < recentMs) return;
    // A long stretch that follows another is a flood's doing, and earns it no more time.
    if (recentMs <= LONG_PAUSE_MS) this.#pauseMs = Math.min(ms, MAX_PAUSE_MS);
    // What piled up comes back as work an answer's time later.
    this.#pauseClearedAt = this.#load.sampledAt + this.#pauseMs * PAUSE_LINGERS + this.#load.answers.usualMs;
  }

  /** Requests still wait, so what piled up in the pause has not cleared. */
  keepPause(): void {
    if (!this.isShedding) this.notePause(this.#recentPauseMs());
  }

  /** The loop is keeping up, so nothing is left of any pause. */
  forgetPause(): void {
    this.#pauseMs = 0;
  }

  /** `isFull` says that the wait is for a place under `maxInFlight`, which only a pause can excuse. */
  timeLeft({ since, pressedSince, isOfLightCaller }: Waiting, isFull: boolean): number {
    const leftMs = since + this.#maxWaitMs - this.#load.sampledAt;
    // A light caller's turn comes soon, so it can have waited only because the process stalled.
    if (this.isShedding) return isOfLightCaller ? leftMs + GRACE_MS : leftMs;
    const pauseMs = GRACE_PAUSES * this.#recentPauseMs();
    if (isFull) return leftMs + pauseMs;
    const { costMs, answers } = this.#load;
    const forAnswerMs = Math.min(answers.usualMs, MAX_GRACE_FOR_ANSWER_MS);
    const graceMs = Math.max(pauseMs, GRACE_MS, GRACE_REQUESTS * costMs, forAnswerMs);
    const extraMs = Math.min(EXTRA_GRACE.mostMs, EXTRA_GRACE.ms + EXTRA_GRACE.answers * answers.usualMs);
    return graceMs + Math.min(pressedSince + this.#maxWaitMs - this.clock, leftMs + extraMs);
  }

  #recentPauseMs(): number {
    return this.#load.sampledAt < this.#pauseClearedAt ? this.#pauseMs : 0;
  }
}
