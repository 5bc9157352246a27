import type { Load } from "./load.ts";

/** A turn may take this much longer than one request does. Chance alone makes such turns at 70% of capacity. */
const TURN_TOLERANCE_MS = 24;
/** While connections wait to be accepted, a turn may do this much besides. */
const WORK_PER_ACCEPT_MS = 0.25;
/** They may lose this long to other work. */
const ACCEPT_TOLERANCE_MS = 17;
const MAX_BEHIND_MS = 300;
const CUT = { least: 0.05, most: 0.35 };
/** Nothing shows how many connections wait, so their cut is gentle: it would be whole only after this long. */
const ACCEPT_CUT = { ms: 170, answers: 4 };
/** Turns are alike within these bounds of the first. */
const ALIKE = { least: 0.8, most: 1.5, plusMs: 20 };
/** Turns that lag alike for this much longer than an answer takes are put to a test: a deep cut. */
const TEST_MS = 50;
const TEST_CUT = 0.7;
/** One new request a turn looks steady too, so while connections wait the test is repeated this often. */
const RETEST_MS = 2000;
/** One long turn proves nothing. */
const MAX_STEADY_STEP_MS = 60;

/**
 * Watches the loop's turns for work that piles up after an `await`, where the gate cannot see it. With kept-alive
 * connections, that makes a long turn. New ones fall behind in the kernel even if turns stay short, as Node accepts
 * only one in each.
 */
export class Lag {
  /** How long the loop has been busy in this turn. */
  turnMs = 0;
  /** The same, but for reading requests. */
  workMs = 0;
  readonly #load: Load;
  readonly #connections = new WeakSet<object>();
  // In this turn.
  #newConnections = 0;
  #hasAnswers = false;
  /** How long connections have been waiting behind other work. */
  #behindMs = 0;
  /** For how long turns have lagged alike, and how long the first of those took. */
  #steadyMs = 0;
  #usualMs = 0;

  constructor(load: Load) {
    this.#load = load;
  }

  /** The part of the answered requests that should not be replaced. It takes an answer's time to show, so it is slower for slow ones. */
  get cut(): number {
    if (this.isBackground) return 0;
    if (this.#isTesting) return TEST_CUT;
    const answerMs = this.#load.answers.usualMs;
    const forTurn = this.#beyond(this.workMs, TURN_TOLERANCE_MS) / (1 + answerMs);
    const forAccepts =
      this.#beyond(this.#behindMs, ACCEPT_TOLERANCE_MS) / (ACCEPT_CUT.ms + ACCEPT_CUT.answers * answerMs);
    return Math.min(CUT.most, (forTurn > 0 ? CUT.least : 0) + forTurn + forAccepts);
  }

  /** The turn is too long for chance, so answers may be held up in it. */
  get isLong(): boolean {
    return this.#beyond(this.workMs, TURN_TOLERANCE_MS) > 0;
  }

  /** Turns lag alike, so it may be background work that holds requests up. */
  get isInDoubt(): boolean {
    return this.#steadyMs > MAX_STEADY_STEP_MS && !this.isBackground;
  }

  get #isTesting(): boolean {
    return this.#steadyMs > this.#load.answers.usualMs + TEST_MS;
  }

  /** The test has not helped, so something other than handlers fills every turn, such as a job or TLS handshakes. */
  get isBackground(): boolean {
    return this.#steadyMs > 2 * (this.#load.answers.usualMs + TEST_MS);
  }

  /** How long a request that is read now may have waited in the kernel. */
  get unreadMs(): number {
    return this.turnMs + this.#behindMs;
  }

  /** Background work leaves room for more, and so does a turn in which nothing is answered. */
  get spareMs(): number {
    if (this.isBackground) return Math.min(this.workMs, this.#usualMs);
    return this.#hasAnswers ? 0 : Math.min(this.workMs, TURN_TOLERANCE_MS);
  }

  /** A connection that the host cannot name is taken for a new one. */
  countArrival(connection: object = {}): void {
    if (!this.#connections.has(connection)) this.#newConnections++;
    this.#connections.add(connection);
  }

  countAnswer(): void {
    this.#hasAnswers = true;
  }

  /** Adds the load's last sample to the turn. */
  advance(): void {
    const { workMs, busyMs, idleMs } = this.#load;
    // A loop that rested had nothing left to read or to run.
    if (idleMs > 0) this.turnMs = this.workMs = this.#behindMs = this.#steadyMs = 0;
    this.turnMs += Math.max(0, busyMs - idleMs);
    this.workMs += Math.max(0, workMs - idleMs);
  }

  endTurn(): void {
    // Node accepts one connection a turn, so with more new ones than two, they were open already. And to hold back cheap requests would hardly speed up the accepting.
    const isAccepting = (this.#newConnections === 1 || this.#newConnections === 2) && !this.#load.isCheap;
    const behindMs = isAccepting ? this.#behindMs + this.workMs - WORK_PER_ACCEPT_MS : 0;
    this.#behindMs = Math.min(MAX_BEHIND_MS, Math.max(0, behindMs));
    this.#watchForBackground(this.workMs);
    this.turnMs = this.workMs = this.#newConnections = 0;
    this.#hasAnswers = false;
  }

  /** Background work keeps turns at about one length. Those of a flood grow, or else shrink with the cut. */
  #watchForBackground(workMs: number): void {
    const lagMs = this.#beyond(workMs, TURN_TOLERANCE_MS) + this.#beyond(this.#behindMs, ACCEPT_TOLERANCE_MS);
    const isAlike =
      workMs > Math.max(WORK_PER_ACCEPT_MS, ALIKE.least * this.#usualMs) &&
      workMs < ALIKE.most * this.#usualMs + ALIKE.plusMs;
    if (lagMs === 0 || !isAlike) {
      this.#steadyMs = 0;
      this.#usualMs = workMs;
    } else if (workMs > TURN_TOLERANCE_MS) this.#steadyMs += Math.min(workMs, MAX_STEADY_STEP_MS);
    else this.#steadyMs = (this.#steadyMs + workMs / 2) % RETEST_MS;
  }

  #beyond(ms: number, toleranceMs: number): number {
    return Math.max(0, ms - toleranceMs - this.#load.costMs);
  }
}
