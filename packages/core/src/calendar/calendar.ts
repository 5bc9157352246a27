import { DAY_MS, type TimeZone } from "./time-zone.ts";

/** What each calendar period counts as where no date is at hand. These numbers are stored in Redis. */
export const NOMINAL_MS: Record<"day" | "week" | "month" | "year", number> = {
  day: DAY_MS,
  week: 7 * DAY_MS,
  month: 30 * DAY_MS,
  year: 365 * DAY_MS,
};

export type Unit = keyof typeof NOMINAL_MS;

/** A length in milliseconds, or a calendar period. */
export type Window = number | Unit;

/** From `start` until just before `end`. */
export interface Period {
  readonly start: number;
  readonly end: number;
}

const FIRST_MONDAY = 4 * DAY_MS;
const AVERAGE_MONTH_MS = 30.436875 * DAY_MS;

/** Says when one caller's periods begin and end. It holds no clock: the store asks it with its own. */
export class Calendar {
  readonly window: Window;
  readonly zone: TimeZone;
  /** When any one period begins. Without it, they begin at midnight: on Monday, on the 1st, or on 1 January. */
  readonly anchor: Date | undefined;
  #last: Period | undefined;
  #next: Period | undefined;

  constructor(window: Window, zone: TimeZone, anchor: Date | undefined) {
    this.window = window;
    this.zone = zone;
    this.anchor = anchor;
  }

  periodAt(time: number): Period {
    const last = this.#last;
    if (last && last.start <= time && time < last.end) return last;
    this.#last = this.#find(time);
    return this.#last;
  }

  periodAfter({ end }: Period): Period {
    if (this.#next?.start !== end) this.#next = this.#find(end);
    return this.#next;
  }

  #find(time: number): Period {
    const { window } = this;
    return typeof window === "number" ? this.#lengthAt(window, time) : this.#unitAt(window, time);
  }

  #lengthAt(lengthMs: number, time: number): Period {
    const origin = this.anchor?.getTime() ?? (isWholeWeeks(lengthMs) ? FIRST_MONDAY : 0);
    const start = origin + Math.floor((time - origin) / lengthMs) * lengthMs;
    return { start, end: start + lengthMs };
  }

  #unitAt(unit: Unit, time: number): Period {
    const { zone } = this;
    const anchorMs = this.anchor?.getTime();
    const origin = anchorMs === undefined ? (unit === "week" ? FIRST_MONDAY : 0) : zone.wallTimeAt(anchorMs);
    const months = unit === "month" ? 1 : unit === "year" ? 12 : 0;
    const averageMs = months * AVERAGE_MONTH_MS || NOMINAL_MS[unit];
    // Each boundary is counted from the anchor, so a short month does not shift those after it.
    const boundary = (count: number): number => {
      if (count === 0 && anchorMs !== undefined) return anchorMs;
      return zone.timeOf(months > 0 ? addMonths(origin, count * months) : origin + count * averageMs);
    };

    let count = Math.floor((time - (anchorMs ?? origin)) / averageMs);
    let start = boundary(count);
    let end = boundary(count + 1);
    while (time < start) [start, end] = [boundary(--count), start];
    while (time >= end) [start, end] = [end, boundary(++count + 1)];
    return { start, end };
  }
}

export function isWholeWeeks(lengthMs: number): boolean {
  return lengthMs % NOMINAL_MS.week === 0;
}

/** Keeps the day and the time of day, but goes no further than the month's last day. */
function addMonths(wallTime: number, months: number): number {
  const date = new Date(wallTime);
  const year = date.getUTCFullYear();
  const month = date.getUTCMonth() + months;
  const day = date.getUTCDate();
  const midnight = Date.UTC(year, month, day);
  const timeOfDay = wallTime - Math.floor(wallTime / DAY_MS) * DAY_MS;
  return (day > 28 ? Math.min(midnight, Date.UTC(year, month + 1, 0)) : midnight) + timeOfDay;
}
