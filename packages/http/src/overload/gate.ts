import type { EventLoop } from "./event-loop.ts";
import { Lag } from "./lag.ts";
import { Busy, Load } from "./load.ts";
import { type Flight, Pace } from "./pace.ts";
import { Patience, type Waiting } from "./patience.ts";
import { FairQueue, type Queued } from "./queue.ts";

const MAX_WAITING = 10_000;
/** A calm process is measured again after this long, or after this much work. Other requests only read the clock. */
const CALM = { forMs: 60, workMs: 20 };
/** The gate listens for up to this long, and then starts requests for as long. */
const SLICE_MS = 10;
const MAX_SLICE_MS = 100;
/** Under overload it reads for this many times as long as it starts, if it must, to find the light callers. */
const READING_IN_OVERLOAD = 4;
/** Node accepts one connection a turn and reads it in the next, so only two quiet turns show that none is left. */
const QUIET_TURNS = 2;
/** When not all can be served, a line that has stood for this part of `maxWait` is served from its end. */
const STALE_SHARE = 0.25;

/** A response that ends this long after it began was streamed. */
const STREAMED_MS = 2;

export interface Progress {
  /** The headers go out. They never do for an upgrade, or for a client that has left. */
  begin(): void;
  /** The handler is through. */
  end(): void;
}

export interface Waiter extends Queued {
  /** What the host has for the request's connection, if anything. */
  readonly connection?: object;
  /** Gives false if the request is no longer wanted. If it is, the gate needs to hear how it goes. */
  start(progress: Progress): boolean;
  shed(waitedMs: number): void;
}

interface Place extends Queued, Waiting {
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
  /** Until then, nobody waits and this many requests start without a look at the load. */
  #calmUntil = -Infinity;
  #calmStarts = 0;
  /** Set while a request that it has started runs up to its first `await`. */
  #isStarting = false;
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
    if (this.#calmStarts > 0 && this.#loop.now() < this.#calmUntil) this.#calmStarts--;
    else if (this.#queue.size > 0 || !this.#measureAndMayStart()) return false;
    this.#inFlight++;
    this.#load.countUntimedStart();
    return true;
  }

  /** Queues a request until it is started or shed. Gives a function that withdraws it, and says if it still waited. */
  wait(waiter: Waiter): () => boolean {
    this.#observe(Busy.Reading);
    this.#lag.countArrival(waiter.connection);
    this.#countArrival();
    this.#calmStarts = 0;
    const { key, priority } = waiter;
    const isOfLightCaller = this.#queue.isOfLightCaller(waiter);
    const since = this.#load.sampledAt;
    const place = { key, priority, waiter, since, pressedSince: this.#patience.clock, isOfLightCaller };
    this.#queue.add(place);
    if (this.#queue.size > MAX_WAITING) this.#turnAway(this.#queue.mostExpendable() as Place);
    return () => this.#queue.delete(place);
  }

  /** A request that was started has ended. Only `maxInFlight` needs to know. */
  finish(): void {
    if (this.#isFull() && this.#queue.size > 0) this.#listen();
    this.#inFlight--;
  }

  #measureAndMayStart(): boolean {
    const load = this.#load;
    this.#observe(Busy.Reading);
    if (!load.strain.isOn) {
      this.#patience.forgetPause();
      this.#pace.reset();
      this.#calmUntil = load.sampledAt + CALM.forMs;
      this.#calmStarts = Math.floor(Math.min(MAX_WAITING, CALM.workMs / load.costMs));
      return true;
    }
    // Queueing would add much to a cheap request, so it waits only in a long turn.
    const mayPassQueue = load.isCheap && this.#lag.turnMs < SLICE_MS && this.#lag.cut === 0;
    if (mayPassQueue) this.#countArrival();
    return mayPassQueue;
  }

  /** Brings the measurements up to date. The gate's own slice is no part of a turn, unless it was woken for it in one. */
  #observe(busy: Busy, isInTurn = true): void {
    this.#load.sample(busy);
    if (isInTurn) this.#lag.advance();
    if (!this.#load.strain.isOn && this.#queue.size === 0) return;
    this.#patience.advance(this.#queue.size);
    this.#pace.advance(this.#queue.size > 0);
  }

  #isFull(): boolean {
    return this.#inFlight >= this.#limits.maxInFlight;
  }

  /** How long until another request may start. */
  #heldMs(): number {
    return this.#isFull() ? Infinity : this.#pace.delayMs;
  }

  #countArrival(): void {
    this.#arrivals++;
    this.#load.countRead();
    this.#listen();
  }

  #listen(): void {
    if (!this.#isListening) this.#loop.nextTurn(this.#afterTurn);
    this.#isListening = true;
  }

  readonly #afterTurn = (): void => {
    this.#isListening = false;
    this.#observe(Busy.Reading);
    const { turnMs, workMs } = this.#lag;
    this.#listenedMs += workMs + (turnMs - workMs) / (this.#patience.isShedding ? READING_IN_OVERLOAD : 1);
    // Where it comes late, the work in a long turn is that of a flood, which was let in before anything showed.
    this.#patience.notePause(this.#load.answers.areSlow ? turnMs - workMs : turnMs);
    this.#pace.endTurn(this.#queue.size > 0);
    this.#lag.endTurn();
    this.#quietTurns = this.#arrivals === 0 ? this.#quietTurns + 1 : 0;
    this.#arrivals = 0;
    if (this.#quietTurns < QUIET_TURNS && this.#listenedMs < SLICE_MS) this.#listen();
    else if (this.#queue.size === 0) this.#listenedMs = 0;
    else if (!this.#cancelTimer || this.#heldMs() === 0) this.#beginSlice();
  };

  /** A request's answer is its headers, since a stream may stay open. But where the work follows those, it is the end. */
  #follow(flight: Flight): Progress {
    const { answers } = this.#load;
    let begunAt = Infinity;
    let isAnswered = false;
    const answer = (): void => {
      isAnswered = true;
      this.#countAnswer(flight);
    };
    return {
      begin: () => {
        begunAt = this.#loop.now();
        if (!isAnswered && !answers.areStreamed) answer();
      },
      end: () => {
        const isStreamed = this.#loop.now() > begunAt + STREAMED_MS;
        if (!isAnswered) answer();
        else if (isStreamed && !this.#isStarting) this.#observe(Busy.Resuming);
        answers.addEnd(isStreamed && this.#load.followsWork);
      },
    };
  }

  /** Handlers can answer back to back in one turn. To keep an even pace, the gate starts requests between them. */
  #countAnswer(flight: Flight): void {
    if (!this.#isStarting) this.#observe(Busy.Resuming);
    this.#lag.countAnswer();
    this.#pace.countAnswer(flight, this.#isStarting);
    if (!this.#cancelTimer || this.#heldMs() > 0) return;
    this.#stopTimer();
    this.#loop.afterPromises(this.#wake);
  }

  readonly #wake = (): void => {
    this.#quietTurns = 0;
    this.#observe(Busy.Reading);
    this.#beginSlice();
  };

  #stopTimer(): void {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
  }

  #beginSlice(): void {
    this.#stopTimer();
    // Starting gets as much time as all else had, so that a flood cannot crowd it out.
    this.#sliceEndsAt = this.#load.sampledAt + Math.min(Math.max(this.#listenedMs, SLICE_MS), MAX_SLICE_MS);
    this.#listenedMs = 0;
    this.#startNext();
  }

  readonly #startNext = (): void => {
    const wasWokenInTurn = this.#isListening;
    this.#observe(this.#isStarting ? Busy.Starting : Busy.Resuming, wasWokenInTurn);
    const now = this.#load.sampledAt;
    const staleBefore = this.#patience.isOverdrawn ? now - this.#limits.maxWaitMs * STALE_SHARE : -Infinity;
    const place =
      now < this.#sliceEndsAt && this.#heldMs() === 0 ? this.#queue.takeTurn(staleBefore) : undefined;
    this.#isStarting = place !== undefined;
    if (place) this.#start(place);
    else this.#shedOverdue();
    this.#loop.afterPromises(place ? this.#startNext : this.#endSlice);
  };

  #start(place: Place): void {
    this.#queue.delete(place);
    const flight = this.#pace.countStart();
    if (place.waiter.start(this.#follow(flight))) this.#inFlight++;
    else this.#pace.withdraw(flight);
  }

  #shedOverdue(): void {
    let oldest = this.#queue.oldest();
    for (; oldest && this.#timeLeft(oldest) <= 0; oldest = this.#queue.oldest()) this.#turnAway(oldest);
  }

  readonly #endSlice = (): void => {
    this.#observe(Busy.Refusing, false);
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
