import type { Log } from "../../../kernel/types.ts";
import { digits, pack, redis, table, unpackBytes } from "./lua.ts";

export const enum Bytes {
  ShortHeader = 25,
  LongHeader = 73,
  LogEntry = 16,
}

const enum Page {
  Entries = 32,
}

/** Reading past the end of a damaged log would fail the whole batch. */
export function holdsEntries(key: string, count: number): boolean {
  return redis.call<number>("STRLEN", key) >= Bytes.LongHeader + count * Bytes.LogEntry;
}

export interface StoredLog extends Log {
  /** Writes what changed, under the header that `headerFor` makes. */
  save(headerFor: (start: number, size: number) => string, ttlMs: number, inPlace: boolean): void;
}

/**
 * A log as the entries that follow a long header, of which the first `start` are dead. It reads only
 * the pages that the kernel looks at, so a decision's cost does not grow with the log.
 */
export function storedLog(key: string, start: number, size: number): StoredLog {
  const pages: Record<number, string | undefined> = {};
  const times: Record<number, number | undefined> = {};
  const totals: Record<number, number | undefined> = {};
  let changedFrom = Infinity;

  const offsetOf = (entry: number): number => Bytes.LongHeader + entry * Bytes.LogEntry;
  const readRange = (from: number, to: number): string =>
    from < to ? redis.call<string>("GETRANGE", key, digits(offsetOf(from)), digits(offsetOf(to) - 1)) : "";

  function fetch(entry: number): number {
    if (times[entry] === undefined) {
      const first = entry - (entry % Page.Entries);
      const page = pages[first] ?? readRange(first, first + Page.Entries);
      pages[first] = page;
      const [time, total] = unpackBytes("<dd", page, (entry - first) * Bytes.LogEntry + 1);
      times[entry] = time;
      totals[entry] = total;
    }
    return entry;
  }

  return {
    size: () => size,
    timeAt: (index) => times[fetch(start + index)] as number,
    totalBefore: (index) => totals[fetch(start + index)] as number,

    put(index, time, totalBefore) {
      times[start + index] = time;
      totals[start + index] = totalBefore;
      changedFrom = Math.min(changedFrom, start + index);
      size = Math.max(size, index + 1);
    },

    keep(from, to) {
      start += from;
      size = to - from;
    },

    save(headerFor, ttlMs, inPlace) {
      const from = Math.min(start + size, Math.max(start, changedFrom));
      const changed: string[] = [];
      for (let entry = from; entry < start + size; entry++) {
        changed[entry - from] = pack("<dd", times[fetch(entry)] as number, totals[entry] as number);
      }
      // Rewriting only once half of the entries are dead costs a constant time for each.
      if (inPlace && start <= size) {
        redis.call("SETRANGE", key, "0", headerFor(start, size));
        if (changed.length > 0) redis.call("SETRANGE", key, digits(offsetOf(from)), table.concat(changed));
        redis.call("PEXPIRE", key, digits(ttlMs));
      } else {
        const value = headerFor(0, size) + readRange(start, from) + table.concat(changed);
        redis.call("SET", key, value, "PX", digits(ttlMs));
      }
    },
  };
}
