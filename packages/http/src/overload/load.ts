import { Answers, LATEST_ANSWER_MS } from "./answers.ts";
import type { EventLoop } from "./event-loop.ts";
import { History } from "./history.ts";
import { Strain } from "./strain.ts";

/** What is allowed for accepting and reading a request. On a slow or cold process, it takes longer. */
const READ_MS = { least: 0.3, most: 1, step: 0.02 };
/** A handler that takes less than this many readings is not worth a refusal. */
const CHEAP_READS = 2.5;
/** How far back the cost of a request is averaged. */
const MEMORY_MS = 500;
/** One stretch of work ages that average by no more than this, or it would wipe out the requests that caused it. */
const MAX_STRETCH_MS = 100;
/** What a long stretch took beyond this for each recent request was a pause, and is no request's cost. */
const PLAUSIBLE_COST_MS = 10;

/** What the loop has been busy with since the last sample. */
export const enum Busy {
  /** Reading a request, and whatever handlers did. */
  Reading,
  /** Handlers, after an `await`. */
  Resuming,
  /** A handler, up to its first `await`. */
  Starting,
  Refusing,
}

/** Measures how hard the event loop works. It needs no timer, which a CPU granted only during requests would fool. */
export class Load {
  readonly answers: Answers = new Answers();
  readonly strain: Strain = new Strain(this.answers);
  sampledAt: number;
  // How the time between the last two samples was spent.
  busyMs = 0;
  idleMs = 0;
  /** The part of `busyMs` that did not go on reading or refusing. */
  workMs = 0;
  /** The part of that which came after an `await`. */
  laterWorkMs = 0;
  /** What handlers have lately taken for each request. */
  costMs = 0;
  /** The part of that which comes after an `await`. */
  laterCostMs = 0;
  readonly #loop: EventLoop;
  #allIdleMs: number;
  #readMs = READ_MS.least;
  /** The work that is done now is that of the requests which started an answer's time ago. */
  readonly #pastStarts = new History(LATEST_ANSWER_MS);
  // The rest fade over MEMORY_MS. Only a request that comes from the queue has its start timed.
  #starts = 0;
  #timedStarts = 0;
  #untimedStarts = 0;
  #startingMs = 0;
  #otherWorkMs = 0;

  constructor(loop: EventLoop) {
    this.#loop = loop;
    this.sampledAt = loop.now();
    this.#allIdleMs = loop.idleMs();
  }

  get isCheap(): boolean {
    return this.costMs < CHEAP_READS * this.#readMs;
  }

  /** The last sample held about a request's work. */
  get followsWork(): boolean {
    return this.workMs >= Math.max(this.#readMs, this.laterCostMs / 4);
  }

  countUntimedStart(): void {
    this.#untimedStarts++;
    this.#starts++;
  }

  /** A request has turned out to cause less work than others. */
  discountStart(part: number): void {
    this.#starts -= part;
  }

  /** The last sample ended with a request being read. The quickest of those show what reading alone takes. */
  countRead(): void {
    const readMs = Math.min(0.9 * this.busyMs, this.#readMs + READ_MS.step, READ_MS.most);
    this.#readMs = Math.max(READ_MS.least, readMs);
  }

  /** What matters of an answer's time is how late the work comes, so one that follows no work can only shorten it. */
  countAnswerTime(tookMs: number, followsWork: boolean): void {
    const { laterCostMs, answers } = this;
    if (followsWork || (laterCostMs <= this.#readMs && tookMs <= answers.usualMs)) answers.addTime(tookMs);
  }

  sample(busy: Busy): void {
    const now = this.#loop.now();
    const allIdleMs = this.#loop.idleMs();
    this.idleMs = allIdleMs - this.#allIdleMs;
    this.busyMs = Math.max(0, now - this.sampledAt - this.idleMs);
    this.workMs =
      busy === Busy.Refusing ? 0 : Math.max(0, this.busyMs - (busy === Busy.Reading ? this.#readMs : 0));
    this.laterWorkMs = busy === Busy.Starting ? 0 : this.workMs;
    this.sampledAt = now;
    this.#allIdleMs = allIdleMs;
    this.strain.add(now, this.busyMs, this.idleMs);
    this.#addWork(busy);
    this.#workOutCost();
  }

  #addWork(busy: Busy): void {
    const requests = this.#untimedStarts + this.#timedStarts;
    // With no request lately, as at start-up, the work was something else's.
    const mostMs =
      (busy === Busy.Starting || requests > 0.1 ? MAX_STRETCH_MS : 0) + requests * PLAUSIBLE_COST_MS;
    const workMs = Math.min(this.workMs, mostMs);
    if (busy === Busy.Starting) {
      this.#starts++;
      this.#timedStarts++;
      this.#startingMs += workMs;
    } else this.#otherWorkMs += workMs;
    this.#fade(MEMORY_MS / (MEMORY_MS + this.idleMs + Math.min(this.busyMs, MAX_STRETCH_MS)));
  }

  #workOutCost(): void {
    this.#pastStarts.add(this.sampledAt, this.#starts);
    const startsDue = this.#pastStarts.at(this.sampledAt - this.answers.usualMs);
    const startCostMs = this.#startingMs / Math.max(1, this.#timedStarts);
    const laterMs = Math.max(0, this.#otherWorkMs - this.#untimedStarts * startCostMs);
    // A start that was not timed may have done all its work at once.
    this.laterCostMs = laterMs / Math.max(1, startsDue, this.answers.areSlow ? 0 : this.#untimedStarts);
    this.costMs = startCostMs + this.laterCostMs;
  }

  #fade(factor: number): void {
    this.#starts *= factor;
    this.#timedStarts *= factor;
    this.#untimedStarts *= factor;
    this.#startingMs *= factor;
    this.#otherWorkMs *= factor;
  }
}
