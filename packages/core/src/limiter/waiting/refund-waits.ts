import { Verdict } from "../../kernel/types.ts";
import type { Check, Result, Results } from "../../stores/contract.ts";
import { refuses } from "../../stores/results.ts";
import { CancellableSleep } from "./cancellable-sleep.ts";
import { counterId } from "./counter-id.ts";

const MAX_WAIT_MS = 2000;
/** A settlement in this process wakes a request at once. It looks this often for those of other processes. */
const LOOK_EVERY_MS = 100;
/** Past either bound, a request is refused at once, still with no strike and a short wait. */
const MAX_WAITING_PER_KEY = 100;
const MAX_WAITING = 10_000;

/** The first check that is refused, if nothing refuses the request but charges that may yet be refunded. */
export function heldUpBy(checks: readonly Check[], results: readonly Result[]): Check | undefined {
  let first: Check | undefined;
  for (let index = 0; index < checks.length; index++) {
    // Asking again would lose the alert.
    if (results[index].thresholds !== undefined) return undefined;
    if (!refuses(checks[index], results[index])) continue;
    if (results[index].verdict !== Verdict.Pending) return undefined;
    first ??= checks[index];
  }
  return first;
}

/** Requests that wait briefly to see whether the charges in their way are refunded. */
export class RefundWaits {
  readonly #byCounter = new Map<string, Set<{ pause: CancellableSleep }>>();
  #waiting = 0;

  /** Asks again until the answer is firm or the time is up, and gives the last results. */
  async wait(
    checks: readonly Check[],
    first: readonly Result[],
    ask: () => Results,
  ): Promise<readonly Result[]> {
    const { quota, key } = heldUpBy(checks, first) as Check;
    const id = counterId(quota.name, key);
    const waiters = this.#byCounter.get(id) ?? new Set();
    if (waiters.size >= MAX_WAITING_PER_KEY || this.#waiting >= MAX_WAITING) return first;

    const giveUpAt = performance.now() + MAX_WAIT_MS;
    const waiter = { pause: new CancellableSleep() };
    this.#byCounter.set(id, waiters.add(waiter));
    this.#waiting++;
    let results = first;
    while (heldUpBy(checks, results) && performance.now() < giveUpAt) {
      await waiter.pause.sleep(LOOK_EVERY_MS);
      // Made before asking, so that a settlement meanwhile is not slept through.
      waiter.pause = new CancellableSleep();
      results = await ask();
    }
    this.#waiting--;
    if (waiters.delete(waiter) && waiters.size === 0) this.#byCounter.delete(id);
    return results;
  }

  get isEmpty(): boolean {
    return this.#waiting === 0;
  }

  wake({ quota, key }: Check): void {
    for (const { pause } of this.#byCounter.get(counterId(quota.name, key)) ?? []) pause.cancel();
  }
}
