import type { CancellableSleep } from "./cancellable-sleep.ts";

/** For each counter, the sleeps of those who wait for it, oldest first. */
export class Sleepers {
  /** Counts the wake-ups, on any counter. */
  wakes = 0;
  readonly #byCounter = new Map<string, Set<CancellableSleep>>();

  add(counters: readonly string[], sleep: CancellableSleep): void {
    for (const id of counters)
      this.#byCounter.set(id, (this.#byCounter.get(id) ?? new Set<CancellableSleep>()).add(sleep));
  }

  delete(counters: readonly string[], sleep: CancellableSleep): void {
    for (const id of counters) {
      const sleeps = this.#byCounter.get(id);
      if (sleeps?.delete(sleep) && sleeps.size === 0) this.#byCounter.delete(id);
    }
  }

  /** Something was given back to these counters, so the longest sleeper on each looks again at once. */
  wake(counters: readonly string[]): void {
    this.wakes++;
    for (const id of counters) {
      for (const sleep of this.#byCounter.get(id) ?? []) {
        if (sleep.isCancelled) continue;
        sleep.cancel();
        break;
      }
    }
  }

  wakeAll(counters: Iterable<string> = this.#byCounter.keys()): void {
    this.wakes++;
    for (const id of counters) for (const sleep of this.#byCounter.get(id) ?? []) sleep.cancel();
  }
}
