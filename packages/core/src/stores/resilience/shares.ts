// What part of the traffic comes to this process. The fleet's size gives a first guess, a rule's traffic corrects
// that, and each caller's own corrects the rule's.
import { randomInt } from "node:crypto";

const LEAST_SHARE = 1 / 1000;
/** The odds, before any request is seen, that a balancer keeps callers to one process. */
const STICKY_ODDS = 1 / 100;
/** A rule's first guess weighs as much as this many requests to this process. */
const GUESS_WEIGHT = 4;
/** The figures are halved after this many replies, so that they follow a fleet that grows or shrinks. */
const HALF_LIFE = 4096;
/** A history of more requests than this is more likely older than this process than to have passed it by. */
const MAX_MISSED_REQUESTS = 16;
/** First sights count for at most this many times the units that were surely spent through other processes. */
const MAX_MISSED_WEIGHT = 2;

/** Corrects a guess by the requests that came here and that went to others. The fewer they are, the less it moves. */
export function correctShare(guess: number, own: number, others: number, weight = 1): number {
  if (others > 0) return Math.max(LEAST_SHARE, (own + weight) / (own + others + weight / guess));
  if (own === 0) return guess;
  // A few requests in a row may all come here by chance, but not many.
  const isSticky = STICKY_ODDS / (STICKY_ODDS + guess ** own);
  return guess + (1 - guess) * isSticky;
}

/** How the units that a rule's callers spent lately were spread between this process and the others. */
export class RuleTraffic {
  /** Sets the rule's sightings apart from other rules'. */
  readonly salt: number = randomInt(2 ** 30);
  #own = 0;
  #others = 0;
  /** Spent before this process first saw the caller: through others, or here before a restart. */
  #missed = 0;
  /** The part of that where it was one request, which is all that shows of others if callers send only two. */
  #justMissed = 0;
  /** Of the last charge, to tell requests from units. */
  #cost = 1;
  /** Whether any caller has come here twice running, which none does when servers take strict turns. */
  #hasRepeats = false;
  #replies = 0;

  /**
   * Under a random balancer, callers who send little come back only if they happen to come soon, so returns alone make
   * the share look too large. First sights make up for that.
   */
  shareGiven(guess: number): number {
    const mostMissed = MAX_MISSED_WEIGHT * this.#others + (guess < 1 ? this.#justMissed : 0);
    const others = this.#others + (this.#hasRepeats ? Math.min(this.#missed, mostMissed) : 0);
    const share = correctShare(guess, this.#own / this.#cost, others / this.#cost, GUESS_WEIGHT);
    // Under strict turns a single return is exact, whereas the count of processes lags when the fleet grows.
    return this.#hasRepeats || this.#own === 0 ? share : Math.min(share, this.#own / (this.#own + others));
  }

  /** A known caller spent `own` units here, and `others` elsewhere since their last reply here. */
  noteReturn(own: number, others: number): void {
    this.#own += own;
    this.#others += others;
    if (own > 0) this.#cost = own;
    if (own > 0 && others === 0) this.#hasRepeats = true;
    if (++this.#replies % HALF_LIFE > 0) return;
    this.#own /= 2;
    this.#others /= 2;
    this.#missed /= 2;
    this.#justMissed /= 2;
  }

  noteFirstSight(own: number, earlier: number): void {
    if (earlier <= MAX_MISSED_REQUESTS * own) this.#missed += earlier;
    if (earlier <= own) this.#justMissed += earlier;
  }
}
