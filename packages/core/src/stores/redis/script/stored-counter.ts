// Version 1 of the stored format, which docs/stored-format.md describes. Every later release has to read it.
import type { Counter } from "../../../kernel/types.ts";
import { digits, redis, struct } from "./lua.ts";
import { Bytes, holdsEntries, type StoredLog, storedLog } from "./stored-log.ts";

/** A value's first byte. Neither occurs in UTF-8, so no foreign text is taken for a counter. */
const enum Shape {
  None = 0,
  Short = 0xf8,
  Long = 0xf9,
}

export interface StoredCounter extends Counter {
  log: StoredLog | undefined;
  /** The shape in Redis now, and when its key expires. */
  shape: Shape;
  keptUntil: number;
  /** The short value as last packed for a reply, which spares packing it again to save it. */
  packed: string | undefined;
}

/** Anything that is not one of our values reads as a new counter, and is overwritten by the first charge. */
export function loadCounter(key: string, value: unknown, withLog: boolean): StoredCounter {
  const length = typeof value === "string" ? value.length : 0;
  if (length === Bytes.ShortHeader && !withLog) {
    const [shape, expiresAt, used, extra] = struct.unpack("<Bddd", value as string, 1);
    if (shape === Shape.Short) {
      return {
        expiresAt,
        used,
        extra,
        changed: false,
        shape,
        keptUntil: expiresAt,
        packed: value,
      } as StoredCounter;
    }
  }

  const counter = {
    expiresAt: 0,
    used: 0,
    extra: 0,
    changed: false,
    shape: Shape.None,
    keptUntil: 0,
  } as StoredCounter;
  if (length >= Bytes.LongHeader) {
    const [
      shape,
      expiresAt,
      used,
      extra,
      standsUntil,
      blockedUntil,
      lastBanMs,
      strikes,
      strikesEndAt,
      start,
      size,
    ] = struct.unpack("<BddddddddI4I4", value as string, 1);
    if (shape === Shape.Long && (size === 0 || holdsEntries(key, start + size))) {
      counter.expiresAt = expiresAt;
      counter.used = used;
      counter.extra = extra;
      counter.shape = shape;
      counter.keptUntil = Math.max(expiresAt, standsUntil);
      counter.standing = { expiresAt: standsUntil, blockedUntil, lastBanMs, strikes, strikesEndAt };
      if (withLog) counter.log = storedLog(key, start, size);
      return counter;
    }
  }
  if (withLog) counter.log = storedLog(key, 0, 0);
  return counter;
}

export function packCounter(counter: StoredCounter): string {
  const packed = struct.pack("<Bddd", Shape.Short, counter.expiresAt, counter.used, counter.extra);
  counter.packed = packed;
  return packed;
}

function longHeader(counter: Counter, start: number, size: number): string {
  const { expiresAt, blockedUntil, lastBanMs, strikes, strikesEndAt } = counter.standing ?? {
    expiresAt: 0,
    blockedUntil: 0,
    lastBanMs: 0,
    strikes: 0,
    strikesEndAt: 0,
  };
  return (
    struct.pack("<Bddd", Shape.Long, counter.expiresAt, counter.used, counter.extra) +
    struct.pack("<dddddI4I4", expiresAt, blockedUntil, lastBanMs, strikes, strikesEndAt, start, size)
  );
}

export function saveCounter(key: string, counter: StoredCounter, now: number): void {
  let keepUntil = counter.expiresAt;
  let shape = Shape.Short;
  const standing = counter.standing;
  if (standing !== undefined && standing.expiresAt > now) {
    keepUntil = Math.max(keepUntil, standing.expiresAt);
    shape = Shape.Long;
  }

  if (keepUntil <= now) {
    if (counter.shape !== Shape.None) redis.call("DEL", key);
  } else if (counter.log !== undefined) {
    if (counter.expiresAt <= now) counter.log.keep(0, 0);
    counter.log.save(
      (start, size) => longHeader(counter, start, size),
      keepUntil - now,
      counter.shape === Shape.Long,
    );
  } else {
    const value =
      shape === Shape.Short ? (counter.packed ?? packCounter(counter)) : longHeader(counter, 0, 0);
    // Writing in place spares Redis the work of setting an expiry.
    if (keepUntil === counter.keptUntil && shape === counter.shape) redis.call("SETRANGE", key, "0", value);
    else redis.call("SET", key, value, "PX", digits(keepUntil - now));
  }
}
