import type { Check } from "../../stores/contract.ts";
import type { Decision } from "../decision.ts";
import { CancellableSleep } from "./cancellable-sleep.ts";
import { WaitError } from "./wait-error.ts";

/** One call of `wait`. It leaves once, with a decision or an error. */
export class Waiter {
  readonly makeChecks: () => Check[];
  readonly turn: Promise<Decision>;
  /** When its timeout ends, on the monotonic clock. */
  deadline: number = Infinity;
  hasLeft = false;
  /** Its latest sleep, for its turn or for its delay. */
  pause: CancellableSleep | undefined;
  #patience: CancellableSleep | undefined;
  #resolve!: (decision: Decision) => void;
  #reject!: (error: unknown) => void;
  readonly #onLeave: () => void;

  constructor(makeChecks: () => Check[], onLeave: () => void) {
    this.makeChecks = makeChecks;
    this.#onLeave = onLeave;
    this.turn = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
  }

  async giveUpAfter(timeoutMs: number): Promise<void> {
    this.deadline = performance.now() + timeoutMs;
    this.#patience = new CancellableSleep();
    await this.#patience.sleep(timeoutMs);
    if (!this.hasLeft) this.reject(new WaitError("WAIT_TIMEOUT", `No turn came in ${timeoutMs} ms.`));
  }

  resolve(decision: Decision): void {
    this.#leave();
    this.#resolve(decision);
  }

  reject(error: unknown): void {
    this.#leave();
    this.#reject(error);
  }

  #leave(): void {
    if (this.hasLeft) return;
    this.hasLeft = true;
    this.pause?.cancel();
    this.#patience?.cancel();
    this.#onLeave();
  }
}
