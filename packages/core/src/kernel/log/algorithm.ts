import { EMPTY_LIST, numberAt } from "../list.ts";
import type { Algorithm, Counter } from "../types.ts";
import { newestTime, timeOfUnit, unitsUntil, withoutOldest } from "./entries.ts";

export interface LogAlgorithm extends Algorithm {
  /** Charges units as of `time`. They go into the open entry if `join` is set, else into a new one. */
  record(counter: Counter, windowMs: number, now: number, time: number, units: number, join: boolean): void;
}

/**
 * A log of charges, each entry of which is free again one window after its time. The newest entry is open, and is not
 * in the list: it holds `used` units, as of one window before `expiresAt`. So a caller with one entry has no list.
 */
export function logAlgorithm(
  append: (counter: Counter, time: number, units: number, cutoff: number) => void,
  takeFrom: (counter: Counter, time: number, units: number) => void,
): LogAlgorithm {
  const record: LogAlgorithm["record"] = (counter, windowMs, now, time, units, join) => {
    const { expiresAt } = counter;
    if (now >= expiresAt && counter.height === 0) {
      counter.used = 0;
      counter.extra = 0;
      counter.log = EMPTY_LIST;
    } else if (!join && time + windowMs > expiresAt && counter.used > 0) {
      append(counter, expiresAt - windowMs, counter.used, now - windowMs);
      counter.used = 0;
    }
    // A charge at the open entry's time, or before it if the clock stepped back, always joins that entry.
    counter.used += units;
    if (time + windowMs > expiresAt) counter.expiresAt = time + windowMs;
  };

  return {
    record,

    advance(counter, quota, now) {
      if (now >= counter.expiresAt) return 0;
      if (counter.extra === 0) return counter.used;
      const cutoff = now - quota.windowMs;
      // Dropping a tree's entries would write to its pages, so that waits for a charge.
      if (counter.height > 0) return counter.used + counter.extra - unitsUntil(counter, cutoff);
      if (numberAt(counter.log, 0) <= cutoff) counter.log = withoutOldest(counter, counter.log, cutoff);
      return counter.used + counter.extra;
    },

    waitFor(counter, quota, now, cost) {
      const mustExpire = counter.used + counter.extra + cost - quota.limit;
      if (mustExpire <= 0 || now >= counter.expiresAt) return 0;
      if (mustExpire > counter.extra) return counter.expiresAt - now;
      // Mostly one unit is lacking, which the oldest entry frees.
      const time = mustExpire === 1 ? numberAt(counter.log, 0) : timeOfUnit(counter, mustExpire);
      return Math.max(0, time + quota.windowMs - now);
    },

    charge(claim, now, units) {
      record(claim.counter, claim.quota.windowMs, now, now, units, false);
    },

    refund(claim, receipt, now, units) {
      const { counter } = claim;
      const { windowMs } = claim.quota;
      if (receipt.expiresAt <= now || counter.expiresAt <= now) return;
      const chargedAt = receipt.expiresAt - windowMs;
      const mayBeClosed = receipt.expiresAt < counter.expiresAt && counter.extra > 0;
      if (mayBeClosed && chargedAt <= newestTime(counter)) takeFrom(counter, chargedAt, units);
      else if (units < counter.used) counter.used -= units;
      else {
        // The open entry is empty, so the one before it opens again.
        const closed = counter.extra;
        const lastClosedAt = closed > 0 ? newestTime(counter) : 0;
        if (closed > 0) takeFrom(counter, lastClosedAt, Infinity);
        counter.used = closed - counter.extra;
        counter.expiresAt = closed > 0 ? lastClosedAt + windowMs : 0;
      }
    },
  };
}
