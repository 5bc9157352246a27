// A log's entries, oldest first, each a time and its units. A short log is one flat list. A long one grows into a
// tree, whose upper entries each stand for a page: its oldest time, its units and its number. So no operation reads or
// writes more than a page on each level, however long the log. The counter's `extra` is the sum of all the units.
import { extended, type List, lengthOf, numberAt, replaced, spliced, withoutFirst } from "../list.ts";
import type { Counter } from "../types.ts";

function widthAt(height: number): number {
  return height > 0 ? 3 : 2;
}

export function pageUnder(counter: Counter, list: List, at: number): List {
  return counter.pages.read(numberAt(list, at + 2));
}

/** The time of the newest entry. There has to be one. */
export function newestTime(counter: Counter): number {
  let list = counter.log;
  for (let height = counter.height; height > 0; height--) list = pageUnder(counter, list, lengthOf(list) - 3);
  return numberAt(list, lengthOf(list) - 2);
}

/** The units of the entries up to and including this time. */
export function unitsUntil(counter: Counter, time: number): number {
  let { log: list, height } = counter;
  let units = 0;
  let at = 0;
  while (at < lengthOf(list) && numberAt(list, at) <= time) {
    // A page ends before the next one begins.
    if (height === 0 || (at + 3 < lengthOf(list) && numberAt(list, at + 3) <= time)) {
      units += numberAt(list, at + 1);
      at += widthAt(height);
    } else {
      list = pageUnder(counter, list, at);
      height--;
      at = 0;
    }
  }
  return units;
}

/** The time of the entry that holds the nth oldest unit. There has to be one. */
export function timeOfUnit(counter: Counter, nth: number): number {
  let { log: list, height } = counter;
  let toGo = nth;
  let at = 0;
  while (true) {
    const units = numberAt(list, at + 1);
    if (units < toGo && at + widthAt(height) < lengthOf(list)) {
      toGo -= units;
      at += widthAt(height);
    } else if (height > 0) {
      list = pageUnder(counter, list, at);
      height--;
      at = 0;
    } else break;
  }
  return numberAt(list, at);
}

/** Where the first entry at or after this time stands, or else the last. */
export function search(list: List, width: number, time: number): number {
  let low = 0;
  let high = lengthOf(list) / width - 1;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (numberAt(list, middle * width) >= time) high = middle;
    else low = middle + 1;
  }
  return low * width;
}

/** A flat list without its first entry, and any others up to and including this time. It takes them off `extra` too. */
export function withoutOldest(counter: Counter, page: List, time: number): List {
  const length = lengthOf(page);
  counter.extra -= numberAt(page, 1);
  let end = 2;
  while (end < length && numberAt(page, end) <= time) {
    counter.extra -= numberAt(page, end + 1);
    end += 2;
  }
  return withoutFirst(page, end);
}

/** A flat list without up to this many units of its first entry at or after this time. They come off `extra` too. */
export function withoutUnits(counter: Counter, page: List, time: number, units: number): List {
  const at = search(page, 2, time);
  const held = numberAt(page, at + 1);
  counter.extra -= Math.min(units, held);
  return units < held ? replaced(page, at, numberAt(page, at), held - units) : spliced(page, at, 2);
}

/** As the tree's `takeFrom`, for a log that never outgrows its flat list. */
export function takeFromFlat(counter: Counter, time: number, units: number): void {
  counter.log = withoutUnits(counter, counter.log, time, units);
}

/** The same for its `append`. */
export function appendFlat(counter: Counter, time: number, units: number): void {
  counter.log = extended(counter.log, time, units);
  counter.extra += units;
}
