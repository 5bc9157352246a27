// A record with more than one counter, a status or a long log.
import { blankStatus, statusExpiry } from "../../../kernel/status.ts";
import type { Status } from "../../../kernel/types.ts";
import { Bytes, Shape, Stored } from "../stored-format.ts";
import { batch } from "./batch.ts";
import { slackOf } from "./counter.ts";
import { type List, withHead } from "./list.ts";
import { digits, pack, redis, sub, table, unpackBytes } from "./lua.ts";
import { setValue } from "./plain-records.ts";

/** How much of a key is read at first when it may be long. It is more than any plain record. */
export const enum Read {
  AtFirst = 1400,
}

export interface StoredCounter {
  shape: number;
  window: number;
  expiresAt: number;
  height: number;
  value: string;
}

export interface FullRecord {
  key: string;
  status: Status;
  counters: StoredCounter[];
  /** Until then, expired counters are kept, as the sign that their format 1 keys have been carried over. */
  heldUntil: number;
  pageCount: number;
  /** Pages count from 1. Each free page holds the number of the next, and the last holds 0. */
  firstFreePage: number;
  /** Those that have been read or written, and the numbers of the latter. */
  pages: Record<number, List | undefined>;
  writtenPages: LuaSet<number>;
  /** How many pages the key has now. With any, it has to be written in place. */
  storedPageCount: number;
  changed: boolean;
}

export function offsetOfPage(page: number): number {
  return Bytes.Preamble + (page - 1) * Bytes.Page;
}

export function storedCounter(value: string, height: number): StoredCounter {
  const [shape, , window, expiresAt] = unpackBytes(Stored.ShortHead, value, 1);
  return { shape, window, expiresAt, height, value };
}

/** Foreign bytes can begin as a record does, and Redis would refuse their expiry. */
function isTime(value: number): boolean {
  return value >= 0 && value < 2 ** 48 && value % 1 === 0;
}

function isCounter({ shape, window, expiresAt }: StoredCounter): boolean {
  return (
    shape >= Shape.Counter &&
    shape < Shape.Full &&
    window !== 0 &&
    isTime(Math.abs(window)) &&
    isTime(expiresAt)
  );
}

/** Returns whether the body is whole. */
function readBody(record: FullRecord, body: string): boolean {
  if (body.length < Bytes.Body) return false;
  const { status } = record;
  let count: number;
  let keyLength: number;
  let at: number;
  [
    record.firstFreePage,
    record.heldUntil,
    status.blockedUntil,
    status.lastBanMs,
    status.lastBanUntil,
    status.strikes,
    status.strikesUntil,
    status.provisional,
    status.provisionalUntil,
    status.overrideLimit,
    status.overrideUntil,
    count,
    keyLength,
    at,
  ] = unpackBytes(Stored.Body, body, 1);
  status.shownKey = sub(body, at, at + keyLength - 1);
  at += keyLength;
  for (let index = 0; index < count; index++) {
    if (at + 2 > body.length) return false;
    const [height, size, start] = unpackBytes(Stored.CounterPrefix, body, at);
    at = start + size;
    if (size < Bytes.ShortHead || at - 1 > body.length) return false;
    record.counters[index] = storedCounter(sub(body, start, at - 1), height);
    if (!isCounter(record.counters[index])) return false;
  }
  return isTime(record.heldUntil) && isTime(statusExpiry(status));
}

/** Anything that is not one of our values reads as an empty record, and is overwritten by the first change. */
export function readRecord(key: string, value: string | false): FullRecord {
  const record: FullRecord = {
    key,
    status: blankStatus(),
    counters: [],
    heldUntil: 0,
    pageCount: 0,
    firstFreePage: 0,
    pages: {},
    writtenPages: new LuaSet(),
    storedPageCount: 0,
    changed: false,
  };
  if (value === false || value.length < Bytes.ShortHead) return record;
  const [shape, pageCount] = unpackBytes(Stored.Preamble, value, 1);
  if (shape !== Shape.Full) {
    const counter = storedCounter(value, 0);
    if (isCounter(counter)) record.counters[0] = counter;
    return record;
  }

  record.pageCount = pageCount;
  record.storedPageCount = pageCount;
  const start = offsetOfPage(pageCount + 1);
  const isCut = batch.mayBeCut && value.length >= Read.AtFirst;
  const body = isCut ? redis.call<string>("GETRANGE", key, digits(start), "-1") : sub(value, start + 1);
  return readBody(record, body) ? record : readRecord(key, false);
}

function bodyOf(record: FullRecord, counters: StoredCounter[]): string {
  const { status } = record;
  const shownKey = batch.now < status.blockedUntil ? status.shownKey : "";
  const parts = [
    pack(
      Stored.Body,
      record.firstFreePage,
      record.heldUntil,
      status.blockedUntil,
      status.lastBanMs,
      status.lastBanUntil,
      status.strikes,
      status.strikesUntil,
      status.provisional,
      status.provisionalUntil,
      status.overrideLimit,
      status.overrideUntil,
      counters.length,
      shownKey.length,
    ),
    shownKey,
  ];
  for (const { height, value } of counters)
    parts[parts.length] = pack(Stored.CounterPrefix, height, value.length) + value;
  return table.concat(parts);
}

/** Writes only the pages that have changed, and the body after the last. */
function writeInPlace(record: FullRecord, body: string, expiresAt: number): void {
  const { key, pageCount } = record;
  const preamble = pack(Stored.Preamble, Shape.Full, pageCount);
  if (record.storedPageCount === 0) setValue(key, preamble, expiresAt);
  else if (pageCount > record.storedPageCount) redis.call("SETRANGE", key, "0", preamble);
  redis.call("SETRANGE", key, digits(offsetOfPage(pageCount + 1)), body);
  for (const page of record.writtenPages) {
    const numbers = withHead("", record.pages[page] as List);
    redis.call("SETRANGE", key, digits(offsetOfPage(page)), pack("<H", numbers.length) + numbers);
  }
  redis.call("PEXPIRE", key, digits(expiresAt - batch.now));
}

/** Writes what has not expired, in the simplest shape that holds it. */
export function writeRecord(record: FullRecord): void {
  const { now } = batch;
  const isHeld = now < record.heldUntil;
  const othersExpireAt = Math.max(record.heldUntil, statusExpiry(record.status));
  let expiresAt = othersExpireAt;
  let needsPages = false;
  for (const counter of record.counters) {
    expiresAt = Math.max(expiresAt, counter.expiresAt);
    if (counter.height > 0 && (isHeld || now < counter.expiresAt)) needsPages = true;
  }
  const kept: StoredCounter[] = [];
  for (const counter of record.counters) {
    // An expired long log stays while the pages do, since only its own later charges free those that it holds.
    if (isHeld || now < counter.expiresAt || (needsPages && counter.height > 0)) kept[kept.length] = counter;
  }

  if (needsPages) return writeInPlace(record, bodyOf(record, kept), expiresAt);
  record.firstFreePage = 0;
  if (kept.length !== 1 || othersExpireAt > now) {
    return setValue(record.key, pack(Stored.Preamble, Shape.Full, 0) + bodyOf(record, kept), expiresAt);
  }
  // A plain record is later written in place, on the understanding that its key has the usual slack.
  const [{ value, shape, window }] = kept;
  setValue(record.key, value, expiresAt + (-expiresAt % slackOf(shape - Shape.Counter, window)));
}
