// Changes a log of any length, whose shape entries.ts describes.
import { EMPTY_LIST, extended, type List, lengthOf, numberAt, replaced, spliced } from "../list.ts";
import type { Counter } from "../types.ts";
import { pageUnder, search, timeOfUnit, withoutOldest, withoutUnits } from "./entries.ts";

export const MAX_LOG_LIMIT = 100_000;

export const enum Page {
  /** Room for 78 entries, or for 52 on an upper level. Three levels hold 210,000. */
  Numbers = 156,
}

/** What is done to the lowest page, which also takes what it removes off the counter's `extra`. */
type Change = (counter: Counter, page: List, time: number, units: number) => List;

/** The list with an entry added at its end, or nothing if there is no room under it. */
function appended(
  counter: Counter,
  list: List,
  height: number,
  time: number,
  units: number,
): List | undefined {
  const { pages } = counter;
  const end = lengthOf(list);
  if (height > 0 && end > 0) {
    const last = appended(counter, pageUnder(counter, list, end - 3), height - 1, time, units);
    if (last !== undefined) {
      pages.write(numberAt(list, end - 1), last);
      return replaced(list, end - 3, numberAt(list, end - 3), numberAt(list, end - 2) + units);
    }
  }
  if (end >= Page.Numbers) return undefined;
  if (height === 0) return extended(list, time, units);
  const page = pages.allocate();
  pages.write(page, appended(counter, EMPTY_LIST, height - 1, time, units) as List);
  return spliced(list, end, 0, time, units, page);
}

/** On an upper level: where the last page that begins by this time stands, or else the first. */
function pageAround(list: List, time: number): number {
  if (time <= numberAt(list, 0)) return 0;
  const at = search(list, 3, time);
  return numberAt(list, at) > time ? at - 3 : at;
}

/** Changes the lowest page around the time `near`, and brings the levels above it up to date. */
function descend(
  counter: Counter,
  list: List,
  height: number,
  near: number,
  change: Change,
  time: number,
  units: number,
): List {
  if (height === 0) return change(counter, list, time, units);
  const at = pageAround(list, near);
  const page = numberAt(list, at + 2);
  const before = counter.extra;
  const under = descend(counter, counter.pages.read(page), height - 1, near, change, time, units);
  if (counter.extra === before) return list;
  if (lengthOf(under) === 0) {
    counter.pages.free(page);
    return spliced(list, at, 3);
  }
  counter.pages.write(page, under);
  return replaced(list, at, numberAt(under, 0), numberAt(list, at + 1) - (before - counter.extra));
}

function update(counter: Counter, near: number, change: Change, time: number, units: number): void {
  counter.log = descend(counter, counter.log, counter.height, near, change, time, units);
  // A root that stands for a single page gives way to it.
  while (counter.height > 0 && lengthOf(counter.log) === 3) {
    const page = numberAt(counter.log, 2);
    counter.log = counter.pages.read(page);
    counter.pages.free(page);
    counter.height--;
  }
}

/** Drops the entries up to and including this time, but a page of them at most. The rest go with later calls. */
function dropUntil(counter: Counter, cutoff: number): void {
  // Settling can charge past any limit. Beyond the largest, older entries could change no decision.
  const excess = counter.height > 1 ? counter.extra - MAX_LOG_LIMIT : 0;
  const time = excess > 0 ? Math.max(cutoff, timeOfUnit(counter, excess) - 1) : cutoff;
  if (numberAt(counter.log, 0) <= time) update(counter, 0, withoutOldest, time, 0);
}

/** Adds an entry that is newer than all the others, and drops some of those up to `cutoff`. */
export function append(counter: Counter, time: number, units: number, cutoff: number): void {
  if (counter.height > 0) dropUntil(counter, cutoff);
  let log = appended(counter, counter.log, counter.height, time, units);
  if (log === undefined) {
    // The full root becomes a page under a new one.
    const page = counter.pages.allocate();
    const root = spliced(EMPTY_LIST, 0, 0, numberAt(counter.log, 0), counter.extra, page);
    counter.pages.write(page, counter.log);
    counter.height++;
    log = appended(counter, root, counter.height, time, units) as List;
  }
  counter.log = log;
  counter.extra += units;
}

/** Takes up to this many units from the entry of this time, or else from one beside it. */
export function takeFrom(counter: Counter, time: number, units: number): void {
  update(counter, time, withoutUnits, time, units);
}
