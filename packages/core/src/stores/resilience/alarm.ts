import { clearTimeout, performance, setImmediate, setTimeout } from "../real-time.ts";

/** A timer that is later than this shows that the process itself was stalled. */
const STALL_MS = 25;
/** Node fires a timer of over 24 days at once. Ringing early does no harm. */
const MAX_DELAY_MS = 60_000;

/** One timer for the earliest of many deadlines. It tells for how long the process was stalled when it was due. */
export class Alarm {
  #timer: NodeJS.Timeout | undefined;
  #dueAt = Infinity;
  readonly #ring: (stalledMs: number) => void;

  constructor(ring: (stalledMs: number) => void) {
    this.#ring = ring;
  }

  /**
   * Holds the process open until it rings or rests. An earlier setting stands, so that steady traffic does not make a
   * timer for every call.
   */
  ringBy(time: number): this {
    if (this.#dueAt <= time) {
      this.#timer?.ref();
      return this;
    }
    clearTimeout(this.#timer);
    this.#dueAt = time;
    // The time may have passed by now, and newer Nodes warn of a negative delay.
    const delayMs = Math.max(0, Math.min(MAX_DELAY_MS, Math.ceil(time - performance.now())));
    this.#timer = setTimeout(() => this.#fire(time), delayMs);
    return this;
  }

  /** It still rings, but lets the process exit. */
  rest(): void {
    this.#timer?.unref();
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#dueAt = Infinity;
  }

  #fire(dueAt: number): void {
    this.cancel();
    // After a stall, timers run before sockets are read. One more turn lets waiting replies in first.
    setImmediate(() => {
      // Only the excess is excused, so that deadlines still come in a process whose every turn is slow.
      this.#ring(Math.max(0, performance.now() - dueAt - STALL_MS));
    });
  }
}
