// How long a batcher waits for each thing, given the store's `timeout`.
import { performance } from "../../real-time.ts";
import type { ConnectionState } from "../drivers/driver.ts";

/** No command waits longer than this many timeouts, its time in the queue included. */
export const MAX_TIMEOUTS = 4;

const FIRST_CONNECTION_MS = 2000;
/** For any one step of it: the lookup, the socket and TLS, or the client's greeting. */
const FIRST_CONNECTION_STEP_MS = 1000;

/** How far away a server is: the round trip when no other work is ahead. */
export class Latency {
  ms = 0;
  #isKnown = false;
  readonly #timeoutMs: number;
  readonly #mostMs: number;

  /** If the client gave up first, Redis could still charge a request that had been answered without it. */
  constructor(timeoutMs: number, commandTimeoutMs: number) {
    this.#timeoutMs = timeoutMs;
    this.#mostMs = Math.min(2 * timeoutMs, commandTimeoutMs);
  }

  /** How long one round trip may take. A distant server gets up to twice the timeout, so that jitter is no outage. */
  get allowanceMs(): number {
    return Math.max(this.#timeoutMs, Math.min(this.#mostMs, 3 * this.ms));
  }

  /** It falls at once, and rises slowly. A round trip that queued behind others shows only that the server is busy. */
  observe(roundTripMs: number, wasBusy: boolean): void {
    const sample = Math.min(roundTripMs, this.#timeoutMs);
    if (!this.#isKnown || sample < this.ms) this.ms = sample;
    else if (!wasBusy) this.ms += (sample - this.ms) / 4;
    this.#isKnown = true;
  }
}

/** One wait for a connection. The first gets longer, for as long as it makes progress. */
export class ConnectionWait {
  #startedAt = performance.now();
  #stepStartedAt = this.#startedAt;
  #step = "";
  #isPatient: boolean;
  readonly #timeoutMs: number;

  constructor(timeoutMs: number, isFirst: boolean) {
    this.#timeoutMs = timeoutMs;
    this.#isPatient = isFirst;
  }

  /** Leaves out time for which this process itself was stalled. */
  excuse(stalledMs: number): void {
    this.#startedAt += stalledMs;
    this.#stepStartedAt += stalledMs;
  }

  /** A change of state is progress, and so is each of the server's `replies`. */
  isOver(state: ConnectionState, replies: number): boolean {
    const now = performance.now();
    if (state === "closed") return true;
    if (state === "down") this.#isPatient = false;
    if (this.#step !== state + replies) {
      this.#step = state + replies;
      this.#stepStartedAt = now;
    }
    const waitedMs = now - this.#startedAt;
    if (waitedMs < this.#timeoutMs) return false;
    const stepMs = state === "ready" ? (MAX_TIMEOUTS - 1) * this.#timeoutMs : FIRST_CONNECTION_STEP_MS;
    return !this.#isPatient || waitedMs >= FIRST_CONNECTION_MS || now - this.#stepStartedAt >= stepMs;
  }
}
