/** A later answer is that of a long poll. */
export const LATEST_ANSWER_MS = 10_000;
/** By the time that a slow answer comes, it says little of the room that there is. */
const SLOW_MS = 200;
/** Answers count as slow, or as streamed, once this part of them are. */
const SHARE = 0.25;
const FIRST_GUESS_MS = 150;

/** Of the last `count` values, roughly. */
class Mean {
  value = 0;
  readonly #count: number;
  #seen = 0;

  constructor(count: number) {
    this.#count = count;
  }

  add(value: number): void {
    this.#seen = Math.min(this.#count, this.#seen + 1);
    this.value += (value - this.value) / this.#seen;
  }
}

/** What requests' answers have lately been like. */
export class Answers {
  areSlow = false;
  /** From a request's start to its answer. */
  usualMs: number = FIRST_GUESS_MS;
  readonly #streamedShare = new Mean(64);
  readonly #slowShare = new Mean(64);
  readonly #quickMs = new Mean(16);
  readonly #slowMs = new Mean(16);

  /** Handlers send their headers first and work afterwards, as in streamed rendering. */
  get areStreamed(): boolean {
    return this.#streamedShare.value > SHARE;
  }

  addEnd(isStreamed: boolean): void {
    this.#streamedShare.add(Number(isStreamed));
  }

  addTime(ms: number): void {
    if (ms > LATEST_ANSWER_MS) return;
    this.#slowShare.add(Number(ms > SLOW_MS));
    (ms > SLOW_MS ? this.#slowMs : this.#quickMs).add(ms);
    this.areSlow = this.#slowShare.value > SHARE;
    this.usualMs = (this.areSlow ? this.#slowMs : this.#quickMs).value;
  }
}
