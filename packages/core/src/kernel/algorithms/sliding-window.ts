import { lengthOf, numberAt, spliced } from "../list.ts";
import { logAlgorithm } from "../log/algorithm.ts";
import { appendFlat, takeFromFlat } from "../log/entries.ts";
import type { Algorithm, Counter } from "../types.ts";

export const enum Grain {
  /** An entry takes further charges until it holds this part of the limit, */
  Limit = 32,
  /** and only within one of this many slices of a window. */
  Window = 8,
}

const enum Entries {
  /** One for each part of the limit and each slice, and a little more. Only refunds and overspending lead past it. */
  Usual = 42,
  /** Among this many, either two neighbours are small enough to merge, or the newer ones alone fill the limit. */
  Most = 74,
}

/**
 * A sliding log whose entries each take several charges, and count until a window after the last of them. So it never
 * admits too much. Only the oldest entry can count units that are past their time, and fewer than a 32nd of the limit.
 */
export function slidingWindow(): Algorithm {
  const log = logAlgorithm(appendFlat, takeFromFlat);
  const { record } = log;

  /** Whether the slice that holds `time` had begun by `earlier`. */
  function sharesSlice(earlier: number, time: number, windowMs: number): boolean {
    return Math.floor((time * Grain.Window) / windowMs) * windowMs <= earlier * Grain.Window;
  }

  /** Keeps the log short, by moving one entry's units into the next. */
  function mergeEntries(counter: Counter, windowMs: number, grain: number): void {
    const list = counter.log;
    const last = lengthOf(list) - 2;
    const unitsOfPair = (at: number): number => numberAt(list, at + 1) + numberAt(list, at + 3);
    const canMerge = (at: number): boolean =>
      unitsOfPair(at) < grain && sharesSlice(numberAt(list, at), numberAt(list, at + 2), windowMs);

    let at = last - 2;
    while (at >= 0 && !canMerge(at)) at -= 2;
    if (at < 0 && last < 2 * Entries.Most) return;
    at = Math.max(0, at);
    counter.log = spliced(list, at, 4, numberAt(list, at + 2), unitsOfPair(at));
  }

  return {
    advance: log.advance,
    waitFor: log.waitFor,
    refund: log.refund,

    charge(claim, now, units) {
      const { counter } = claim;
      const { limit, windowMs } = claim.quota;
      // A lease's units count from the last moment at which they can be spent.
      const time = now + (claim.details.leaseMs ?? 0);
      const grain = limit / Grain.Limit;
      const join = counter.used < grain && sharesSlice(counter.expiresAt - windowMs, time, windowMs);
      record(counter, windowMs, now, time, units, join);
      if (!join && lengthOf(counter.log) > 2 * Entries.Usual) mergeEntries(counter, windowMs, grain);
    },
  };
}
