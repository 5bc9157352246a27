import { Clock } from "./clock.ts";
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
/** Some of a turn's spare time may be the work of handlers that have yet to answer. */
const SPARE_SHARE = 0.75;
/** A request is overdue after this many answers' time and a little more. */
const OVERDUE = { answers: 2.4, ms: 8 };
/** Some are by chance. When nearly all of the last few are, as in a rush of long polls, this many take the place of each. */
const MOST_FOR_OVERDUE = 16;
const ENDS_AVERAGED = 8;
/** An answer that long turns have delayed beyond this says nothing of its handler. */
const HELD_UP = { factor: 1.25, ms: 100 };

/** A request that has been started, and has yet to answer. */
export interface Flight {
  readonly at: number;
  /** The same, leaving out the time of long turns. */
  readonly atInTime: number;
}

/**
 * Says how many requests may start. Starting one can be cheap and its work come after an `await`, so an idle moment
 * does not prove that there is room.
 *
 * As in TCP, each answer lets another request start. That keeps starts in step with the work, whatever it costs. Spare
 * time lets more start, and lag cuts them. Where answers are slow, the `Clock` takes their place.
 */
export class Pace {
  readonly #load: Load;
  readonly #lag: Lag;
  readonly #patience: Patience;
  readonly #clock: Clock;
  /** Oldest first. */
  readonly #flights = new Set<Flight>();
  /** How many may start. */
  #credit = 0;
  /** All the time that has gone on long turns. */
  #laggedMs = 0;
  /** The part of the loop's time that has lately been spare. Reading counts for half, since it could wait. */
  #room = 0;
  #overdueShare = 0;

  constructor(load: Load, lag: Lag, patience: Patience) {
    this.#load = load;
    this.#lag = lag;
    this.#patience = patience;
    this.#clock = new Clock(load, lag, patience);
  }

  /** How long the loop would have to rest before another request may start. */
  get delayMs(): number {
    const isFree = this.#clock.holdsNone || this.#lag.isBackground || this.#flights.size === 0;
    return isFree ? 0 : Math.max(0, 1 - this.#credit) * this.#priceMs;
  }

  countStart(): Flight {
    const flight = { at: this.#load.sampledAt, atInTime: this.#timeMs };
    this.#credit = Math.max(0, this.#credit - 1);
    this.#flights.add(flight);
    return flight;
  }

  /** Nobody wanted it after all. */
  withdraw(flight: Flight): void {
    this.#flights.delete(flight);
    this.#credit++;
  }

  /** `isAtOnce` says that it came before the handler's first `await`. */
  countAnswer(flight: Flight, isAtOnce: boolean): void {
    const load = this.#load;
    const tookMs = load.sampledAt - flight.at;
    const wasHeldUp = tookMs > HELD_UP.factor * (this.#timeMs - flight.atInTime) + HELD_UP.ms;
    const hasWorked = !isAtOnce && load.followsWork;
    if (!wasHeldUp) load.countAnswerTime(tookMs, hasWorked);
    if (!this.#land(flight, false)) return;
    if (this.#clock.setsPace) this.#credit += this.#clock.refund(tookMs, hasWorked);
    else this.#credit += Math.max(Number(isAtOnce), this.#worthOfAnswer);
  }

  /** Takes in the load's last sample. */
  advance(isWanted: boolean): void {
    const { idleMs, busyMs, workMs } = this.#load;
    if (this.#lag.isLong) this.#laggedMs += busyMs;
    this.#room = (this.#room * this.#roomMs + (busyMs - workMs) / 2) / (this.#roomMs + idleMs + busyMs);
    const unusedMs = this.#giveUpOnOverdue() * this.#priceMs;
    if (!this.#clock.setsPace) return this.#addSpare(idleMs + unusedMs, isWanted);
    const { givenMs, keptMs } = this.#clock;
    const most = Math.max(LEAST_BURST, keptMs / this.#priceMs);
    this.#credit = Math.min(most, this.#credit + givenMs / this.#priceMs);
    this.#patience.noteSpare(idleMs);
    if (unusedMs > 0 && !this.#patience.isShedding) this.#addSpare(unusedMs, isWanted);
  }

  endTurn(isWanted: boolean): void {
    const { isBackground, spareMs } = this.#lag;
    if (isBackground || !this.#clock.setsPace) this.#addSpare(spareMs * SPARE_SHARE, isWanted);
  }

  /** The process is calm. */
  reset(): void {
    this.#credit = this.#burst;
    if (this.#flights.size > 0) this.#flights.clear();
  }

  /** Stands still in long turns, or lag would make requests overdue. */
  get #timeMs(): number {
    return this.#load.sampledAt - this.#laggedMs;
  }

  get #worthOfAnswer(): number {
    const { cut } = this.#lag;
    if (cut > 0) return 1 - cut;
    return 1 + (this.#patience.isShedding ? 0 : PROBE) + GROWTH * Math.max(0, this.#room - ROOMY);
  }

  /** Gives how many may start in place of those that are long overdue, such as long polls. */
  #giveUpOnOverdue(): number {
    let places = 0;
    for (const flight of this.#flights) {
      if (this.#timeMs - flight.atInTime < OVERDUE.answers * this.#load.answers.usualMs + OVERDUE.ms) break;
      this.#land(flight, true);
      const isWary = this.#patience.isShedding || this.#lag.isLong;
      places += isWary ? 1 - this.#lag.cut : 1 + (MOST_FOR_OVERDUE - 1) * this.#overdueShare ** 2;
    }
    return places;
  }

  /** Spare time is not saved up beyond a burst. Nor is anything else while nobody waits. */
  #addSpare(ms: number, isWanted: boolean): void {
    const credit = Math.min(this.#credit, this.#burst) + ms / this.#priceMs;
    this.#credit = isWanted ? Math.max(this.#credit, credit) : Math.min(credit, this.#burst);
    this.#room = Math.min(1, this.#room + ms / this.#roomMs);
    this.#patience.noteSpare(ms);
  }

  get #burst(): number {
    return Math.max(LEAST_BURST, BURST_MS / this.#priceMs);
  }

  /** The spare time that buys a start. Work before the first `await` holds up the next start by itself, so it counts for little. */
  get #priceMs(): number {
    return Math.max(0.001, this.#load.laterCostMs, this.#load.costMs / 4);
  }

  /** How far back the room is averaged. Rest that is shorter than an answer's time shows nothing yet. */
  get #roomMs(): number {
    return 40 + this.#load.answers.usualMs;
  }

  /** Returns whether it was still awaited. */
  #land(flight: Flight, isOverdue: boolean): boolean {
    if (!this.#flights.delete(flight)) return false;
    this.#overdueShare += (Number(isOverdue) - this.#overdueShare) / ENDS_AVERAGED;
    return true;
  }
}
