/** A timer that is later than this shows that the process itself was stalled. */
const STALL_MS = 25;
/** Node fires a timer of over 24 days at once. Ringing early does no harm. */
const MAX_DELAY_MS = 60_000;

/** One timer for a link's earliest deadline. It holds the process open only while something is waiting. */
export class Alarm {
  #timer: NodeJS.Timeout | undefined;
  #dueAt = Infinity;
  readonly #ring: (stalledMs: number) => void;

  constructor(ring: (stalledMs: number) => void) {
    this.#ring = ring;
  }

  /** An earlier setting stands, so that steady traffic does not make a timer for every call. */
  ringBy(time: number): void {
    if (this.#dueAt <= time) {
      this.#timer?.ref();
      return;
    }
    clearTimeout(this.#timer);
    this.#dueAt = time;
    // The time may have passed by now, and newer Nodes warn of a negative delay.
    const delayMs = Math.max(0, Math.min(MAX_DELAY_MS, Math.ceil(time - performance.now())));
    // After a stall, timers run before sockets are read. One more turn lets waiting replies in first.
    this.#timer = setTimeout(() => setImmediate(() => this.#fire()), delayMs);
  }

  rest(): void {
    this.#timer?.unref();
  }

  #fire(): void {
    const lateMs = performance.now() - this.#dueAt;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#dueAt = Infinity;
    // Only the excess is excused, so that deadlines still come in a process whose every turn is slow.
    this.#ring(Math.max(0, lateMs - STALL_MS));
  }
}
