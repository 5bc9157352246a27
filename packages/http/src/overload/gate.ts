import type { EventLoop } from "./event-loop.ts";
import { Lag } from "./lag.ts";
import { Load, READ_MS } from "./load.ts";
import { Pace } from "./pace.ts";
import { Patience, type Waiting } from "./patience.ts";
import { type Due, FairQueue, type Queued } from "./queue.ts";

const MAX_WAITING = 10_000;
/** A calm process is measured no more often than this, so that most requests only read the clock. */
const CALM_SAMPLE_MS = 20;
/** The gate listens for up to this long, and then starts requests for as long. */
const SLICE_MS = 10;
/** Until shedding begins, starting gets more, so that a rush of cheap requests waits in the kernel as it would have. */
const EAGER_SLICE_MS = 20;
const MAX_SLICE_MS = 100;
/** Node accepts one connection a turn and reads it in the next, so only two quiet turns show that none is left. */
const QUIET_TURNS = 2;
/** However long a request may have waited in the kernel, it is on time for this part of `maxWait` more. */
const MIN_WAIT_SHARE = 0.25;

export interface Waiter extends Queued {
  /** Gives false if the request is no longer wanted. */
  start(): boolean;
  shed(waitedMs: number): void;
}

interface Place extends Due, Waiting {
  readonly waiter: Waiter;
}

export interface GateLimits {
  maxWaitMs: number;
  maxInFlight: number;
}

/**
 * Decides when each request starts. A process that is behind keeps its backlog in the kernel, where nobody can
 * measure or order it. So under strain the gate alternates: it listens, parking requests as fast as Node can read
 * them, and then starts a slice of them. With nobody waiting, it does nothing and holds no timer.
 */
export class Gate {
  /** How many requests it has turned away. */
  shed = 0;
  readonly #loop: EventLoop;
  readonly #limits: GateLimits;
  readonly #load: Load;
  readonly #lag: Lag;
  readonly #pace: Pace;
  readonly #patience: Patience;
  readonly #queue = new FairQueue<Place>();
  #inFlight = 0;
  /** Until then, nobody waits and requests start without a look at the load. */
  #calmUntil = -Infinity;
  #isListening = false;
  /** Set while a timer waits to begin the next slice. */
  #cancelTimer: (() => void) | undefined;
  /** In this turn. */
  #arrivals = 0;
  #quietTurns = 0;
  #listenedMs = 0;
  #sliceEndsAt = 0;

  constructor(loop: EventLoop, limits: GateLimits) {
    this.#loop = loop;
    this.#limits = limits;
    this.#load = new Load(loop);
    this.#lag = new Lag(this.#load);
    this.#patience = new Patience(this.#load, this.#lag, limits.maxWaitMs);
    this.#pace = new Pace(this.#load, this.#lag, this.#patience);
  }

  get waiting(): number {
    return this.#queue.size;
  }

  /** Starts a request at once, if the process is keeping up. */
  tryStart(): boolean {
    if (this.#isFull()) return false;
    const now = this.#loop.now();
    if (now < this.#calmUntil) {
      this.#inFlight++;
      this.#load.countStart();
      return true;
    }
    return this.#queue.size === 0 && this.#measureAndTryStart(now);
  }

  /** Queues a request until it is started or shed. Gives a function that withdraws it, and says if it still waited. */
  wait(waiter: Waiter): () => boolean {
    const now = this.#observe(this.#loop.now());
    const { key, priority } = waiter;
    const { maxWaitMs } = this.#limits;
    const dueAt = now + Math.max(maxWaitMs - this.#lag.unreadMs, maxWaitMs * MIN_WAIT_SHARE);
    const isOfLightCaller = this.#queue.isOfLightCaller(waiter);
    const pressedSince = this.#patience.clock;
    const place = { key, priority, waiter, dueAt, since: now, pressedSince, isOfLightCaller };
    this.#calmUntil = -Infinity;
    this.#queue.add(place);
    if (this.#queue.size > MAX_WAITING) this.#turnAway(this.#queue.mostExpendable() as Place);
    this.#countArrival();
    return () => this.#queue.delete(place);
  }

  /** A request that was started has ended. Only `maxInFlight` needs to know. */
  finish(): void {
    if (this.#isFull() && this.#queue.size > 0) this.#listen();
    this.#inFlight--;
  }

  #measureAndTryStart(now: number): boolean {
    this.#observe(now);
    if (!this.#load.isStrained) {
      this.#patience.forgetPause();
      this.#calmUntil = now + CALM_SAMPLE_MS;
    } else if (this.#mayPassQueue()) this.#countArrival();
    else return false;
    this.#countStart();
    return true;
  }

  /** Brings the measurements up to date. */
  #sample(now: number, overheadMs: number): number {
    this.#load.sample(now, overheadMs);
    if (this.#load.isStrained || this.#queue.size > 0) this.#patience.advance(this.#queue.size);
    return now;
  }

  /** The same, after the loop has been in other hands. */
  #observe(now: number): number {
    this.#sample(now, READ_MS);
    this.#lag.advance();
    if (this.#load.isStrained) this.#pace.advance();
    return now;
  }

  #isFull(): boolean {
    return this.#inFlight >= this.#limits.maxInFlight;
  }

  /** How long until another request may start. */
  #heldMs(): number {
    return this.#isFull() ? Infinity : this.#pace.delayMs;
  }

  /** Queueing would add much to a cheap request, so it waits only in a long turn or for the pace. */
  #mayPassQueue(): boolean {
    return this.#load.isCheap && this.#lag.turnMs < SLICE_MS && this.#heldMs() === 0;
  }

  #countArrival(): void {
    this.#arrivals++;
    this.#listen();
  }

  #countStart(): void {
    this.#inFlight++;
    this.#load.countStart();
    if (this.#load.isStrained) this.#pace.countStart();
  }

  #listen(): void {
    if (!this.#isListening) this.#loop.nextTurn(this.#afterTurn);
    this.#isListening = true;
  }

  readonly #afterTurn = (): void => {
    this.#isListening = false;
    this.#observe(this.#loop.now());
    this.#listenedMs += this.#lag.turnMs;
    this.#patience.notePause(this.#lag.turnMs);
    this.#lag.endTurn(this.#arrivals);
    this.#quietTurns = this.#arrivals === 0 ? this.#quietTurns + 1 : 0;
    this.#arrivals = 0;
    if (this.#quietTurns < QUIET_TURNS && this.#listenedMs < SLICE_MS) this.#listen();
    else if (this.#queue.size === 0) this.#listenedMs = 0;
    else if (!this.#cancelTimer || this.#heldMs() === 0) this.#beginSlice();
  };

  /** Handlers' timers can fall due back to back in one turn. To keep an even pace, the gate starts between them. */
  readonly #wake = (): void => {
    this.#quietTurns = 0;
    this.#observe(this.#loop.now());
    this.#beginSlice();
  };

  #beginSlice(): void {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    // Starting gets as much time as all else had, so that a flood cannot crowd it out.
    const sliceMs = Math.max(this.#listenedMs, this.#patience.isShedding ? SLICE_MS : EAGER_SLICE_MS);
    this.#sliceEndsAt = this.#load.sampledAt + Math.min(sliceMs, MAX_SLICE_MS);
    this.#listenedMs = 0;
    this.#startNext();
  }

  readonly #startNext = (): void => {
    const now = this.#sample(this.#loop.now(), 0);
    // A slice that a timer began is part of the turn that the gate is waiting out.
    if (this.#isListening) this.#lag.advance();
    const mayStart = now < this.#sliceEndsAt && this.#heldMs() === 0;
    // When not all can be on time, those that still can go first.
    const place = mayStart ? this.#queue.takeTurn(this.#patience.isOverdrawn ? now : -Infinity) : undefined;
    if (place) {
      this.#queue.delete(place);
      if (place.waiter.start()) this.#countStart();
    } else this.#shedOverdue();
    this.#loop.afterPromises(place ? this.#startNext : this.#endSlice);
  };

  #shedOverdue(): void {
    let oldest = this.#queue.oldest();
    for (; oldest && this.#timeLeft(oldest) <= 0; oldest = this.#queue.oldest()) this.#turnAway(oldest);
  }

  readonly #endSlice = (): void => {
    this.#sample(this.#loop.now(), Infinity);
    const oldest = this.#queue.oldest();
    if (!oldest) return;
    this.#patience.keepPause();
    const heldMs = this.#heldMs();
    if (heldMs === 0) this.#quietTurns = 0;
    else {
      // Refusals cost less in batches. The pace can lift and a pause be forgotten, so the gate never sleeps for long.
      const leftMs = this.#patience.isShedding ? Infinity : this.#timeLeft(oldest);
      this.#cancelTimer = this.#loop.after(Math.min(SLICE_MS, heldMs, leftMs), this.#wake);
    }
    if (this.#quietTurns < QUIET_TURNS) this.#listen();
  };

  #timeLeft(place: Place): number {
    return this.#patience.timeLeft(place, this.#isFull());
  }

  #turnAway(place: Place): void {
    this.#queue.delete(place);
    this.shed++;
    this.#patience.noteShed();
    place.waiter.shed(this.#load.sampledAt - place.since);
  }
}
