import type { Answers } from "./answers.ts";

/** Strain builds while the loop is over 60% busy: a millisecond of rest makes up for one and a half of work. */
export const REST_WORTH = 1.5;
const STRAINED_MS = 10;
const MAX_STRAIN_MS = 600;
/** How far back the loop's rest is averaged. */
const MEMORY_MS = 400;
/** The loop is at ease above one share of rest, and full below the other. */
const REST = { atEase: 0.5, full: 0.1 };
/** A loop that was full can rest between two waves of work, for this long. */
const WAVE = { ms: 2000, answers: 3 };

/** Whether the event loop is keeping up. */
export class Strain {
  /** It may not be, so the gate has to watch. */
  isOn = false;
  /** It has had little to do for a while. */
  isAtEase = true;
  readonly #answers: Answers;
  #strainMs = 0;
  #strainedAt = -Infinity;
  #restShare = 1;
  #fullAt = -Infinity;

  constructor(answers: Answers) {
    this.#answers = answers;
  }

  add(now: number, busyMs: number, idleMs: number): void {
    const { areSlow, usualMs } = this.#answers;
    this.#strainMs = Math.min(MAX_STRAIN_MS, Math.max(0, this.#strainMs + busyMs - idleMs * REST_WORTH));
    if (this.#strainMs > STRAINED_MS) this.#strainedAt = now;
    // Where answers are slow, rest shows nothing until the work of what has been started has had time to come.
    this.isOn = now <= this.#strainedAt + (areSlow ? 2 * usualMs : 0);

    this.#restShare = (this.#restShare * MEMORY_MS + idleMs) / (MEMORY_MS + idleMs + busyMs);
    if (this.#restShare < REST.full) this.#fullAt = now;
    this.isAtEase = this.#restShare > REST.atEase && now > this.#fullAt + WAVE.ms + WAVE.answers * usualMs;
  }
}
