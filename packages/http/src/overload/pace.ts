import type { Lag } from "./lag.ts";
import type { Load } from "./load.ts";
import type { Patience } from "./patience.ts";

/** When nobody waits, this much work may start at once. Requests that start together fall due together. */
const BURST_MS = 12;
const LEAST_BURST = 1.3;
/** Until overload is certain, an answer lets a little more start, as a loop that other work keeps busy has no time to spare. */
const PROBE = 0.1;
/** While more than this part of the loop's time is room, each answer lets several start. */
const ROOMY = 0.55;
const GROWTH = 30;
/** A request is overdue after this many answers' time and a little more. */
const OVERDUE = { answers: 2.4, ms: 8 };
/** Some are by chance. When nearly all of the last few are, as in a rush of long polls, this many take the place of each. */
const MOST_FOR_OVERDUE = 16;
const ENDS_AVERAGED = 8;

/** A request that has been started, and has yet to answer. */
export interface Start {
  readonly at: number;
  /** The same, on the clock that leaves out long turns. */
  readonly atInTime: number;
}

/**
 * Says how many requests may start. Starting one can be cheap and its work come after an `await`, so an idle moment
 * does not prove that there is room.
 *
 * As in TCP, each answer lets another request start. That keeps starts in step with the work, however long handlers
 * wait and whatever they cost. Spare time lets more start, and lag cuts them.
 */
export class Pace {
  readonly #load: Load;
  readonly #lag: Lag;
  readonly #patience: Patience;
  /** Oldest first. */
  readonly #unanswered = new Set<Start>();
  #credit = 0;
  /** Stands still in long turns, or lag would make requests overdue. */
  #timeMs = 0;
  /** The part of the loop's time that has lately been spare. Reading counts for half, since it could wait. */
  #room = 0;
  #overdueShare = 0;

  constructor(load: Load, lag: Lag, patience: Patience) {
    this.#load = load;
    this.#lag = lag;
    this.#patience = patience;
  }

  /** How long the loop would have to rest before another request may start. */
  get delayMs(): number {
    const isFree = this.#lag.isBackground || this.#unanswered.size === 0;
    return isFree ? 0 : Math.max(0, 1 - this.#credit) * this.#costMs;
  }

  countStart(): Start {
    const start = { at: this.#load.sampledAt, atInTime: this.#timeMs };
    this.#credit = Math.max(0, this.#credit - 1);
    this.#unanswered.add(start);
    return start;
  }

  countAnswer(start: Start): void {
    if (!this.#end(start, false)) return;
    const { cut } = this.#lag;
    const growth = (this.#patience.isShedding ? 0 : PROBE) + GROWTH * Math.max(0, this.#room - ROOMY);
    this.#credit += cut > 0 ? 1 - cut : 1 + growth;
  }

  /**
   * Takes in the load's last sample, and gives the time that it shows to be spare. That includes the work that was
   * expected of requests which are long overdue, such as long polls.
   */
  advance(): number {
    const { idleMs, busyMs, workMs, answerMs } = this.#load;
    this.#timeMs += idleMs + (this.#lag.isLong ? 0 : busyMs);
    this.#room = (this.#room * this.#roomMs + (busyMs - workMs) / 2) / (this.#roomMs + idleMs + busyMs);
    let places = 0;
    for (const start of this.#unanswered) {
      if (this.#timeMs - start.atInTime < OVERDUE.answers * answerMs + OVERDUE.ms) break;
      this.#end(start, true);
      places += 1 + (MOST_FOR_OVERDUE - 1) * this.#overdueShare ** 2;
    }
    return idleMs + places * this.#costMs;
  }

  /** Spare time is not saved up beyond a burst. Nor is anything else while nobody waits. */
  addSpare(ms: number, isWanted: boolean): void {
    const saved = Math.min(this.#credit, this.#burst);
    const credit = saved + ms / this.#costMs;
    this.#credit = isWanted ? Math.max(this.#credit, credit) : Math.min(credit, this.#burst);
    this.#room = Math.min(1, this.#room + ms / this.#roomMs);
  }

  /** The process is calm. */
  reset(): void {
    this.#credit = this.#burst;
    if (this.#unanswered.size > 0) this.#unanswered.clear();
  }

  get #burst(): number {
    return Math.max(LEAST_BURST, BURST_MS / this.#costMs);
  }

  /** What a handler does before its first `await` holds up the next start by itself, so that counts for little. */
  get #costMs(): number {
    return Math.max(0.001, this.#load.laterCostMs, this.#load.costMs / 4);
  }

  /** How far back the room is averaged. Rest that is shorter than an answer's time shows nothing yet. */
  get #roomMs(): number {
    return 40 + this.#load.answerMs;
  }

  /** Returns whether it was still awaited. */
  #end(start: Start, isOverdue: boolean): boolean {
    if (!this.#unanswered.delete(start)) return false;
    this.#overdueShare += (Number(isOverdue) - this.#overdueShare) / ENDS_AVERAGED;
    this.#load.countEnd();
    return true;
  }
}
