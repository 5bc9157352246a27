// Loads claims from full records, and saves them there.
import { statusAfterReset, statusExpiry } from "../../../kernel/status.ts";
import { Shape, Stored } from "../stored-format.ts";
import { batch, type ScriptClaim, startCounter } from "./batch.ts";
import { type CounterId, headOf, readCounter, type ScriptCounter } from "./counter.ts";
import { carryCounterOver, carryStatusOver } from "./format-1.ts";
import {
  type FullRecord,
  readRecord,
  type StoredCounter,
  storedCounter,
  writeRecord,
} from "./full-record.ts";
import { withHead } from "./list.ts";
import { pack, table } from "./lua.ts";
import { readOldKey } from "./old-keys.ts";
import { currentValue, hasChanged, takeOver } from "./plain-records.ts";

/** A rule has a few windows at most. Past this many for one caller, the counter that expires first makes way. */
const MAX_COUNTERS = 32;

const records: Record<number, FullRecord | undefined> = {};

function writeFullRecords(): void {
  for (let index = 0; index < batch.keys.length; index++) {
    const record = records[index];
    if (record?.changed) writeRecord(record);
  }
}

/** From here on, the key's record is kept as a full one. */
export function recordAt(keyIndex: number): FullRecord {
  let record = records[keyIndex];
  if (record === undefined) {
    record = readRecord(batch.keys[keyIndex], currentValue(keyIndex));
    record.changed = hasChanged(keyIndex);
    takeOver(keyIndex);
    batch.writeFullRecords = writeFullRecords;
    records[keyIndex] = record;
  }
  return record;
}

/** Where a counter stands in the record, or else where it would be added. */
function placeOf({ counters }: FullRecord, { kind, storedWindow }: CounterId): number {
  let place = 0;
  for (const { shape, window } of counters) {
    if (shape === Shape.Counter + kind && window === storedWindow) break;
    place++;
  }
  return place;
}

/** Fills in the counter, and returns whether the record has it. */
export function findCounter(record: FullRecord, id: CounterId, counter: ScriptCounter): boolean {
  const stored: StoredCounter | undefined = record.counters[placeOf(record, id)];
  if (stored === undefined || !readCounter(counter, id, stored.value, stored.value)) return false;
  counter.height = stored.height;
  return true;
}

function putCounter(record: FullRecord, claim: ScriptClaim): void {
  const { counter } = claim;
  const { counters } = record;
  const stored = storedCounter(withHead(headOf(counter, claim.quota), counter.log), counter.height);
  counters[placeOf(record, claim.quota)] = stored;
  record.changed = true;
  if (counters.length <= MAX_COUNTERS) return;
  let first = 0;
  for (let index = 1; index < MAX_COUNTERS; index++) {
    if (counters[index].expiresAt < counters[first].expiresAt) first = index;
  }
  table.remove(counters, first + 1);
}

function hold(record: FullRecord, until: number): void {
  if (until <= batch.now) return;
  record.heldUntil = Math.max(record.heldUntil, until);
  record.changed = true;
}

export function loadFull(claim: ScriptClaim): void {
  const { counter, quota, keyIndex } = claim;
  const isNew = batch.values[keyIndex] === false;
  const record = recordAt(keyIndex);
  if (isNew) hold(record, carryStatusOver(record.status, readOldKey(claim, quota.oldStatusName)));
  claim.isFull = true;
  claim.status = batch.now < statusExpiry(record.status) ? record.status : undefined;

  if (findCounter(record, quota, counter)) return;
  startCounter(counter);
  const oldExpiresAt = carryCounterOver(claim, readOldKey(claim, quota.oldCounterName));
  hold(record, oldExpiresAt);
  if (oldExpiresAt > batch.now) putCounter(record, claim);
}

export function saveFull(claim: ScriptClaim): FullRecord {
  const record = recordAt(claim.keyIndex);
  const { status } = claim;
  if (claim.counter.changed) putCounter(record, claim);
  if (status?.changed) {
    record.status = status;
    record.changed = true;
  }
  return record;
}

export function reset(claim: ScriptClaim): void {
  const old = recordAt(claim.keyIndex);
  const record = readRecord(old.key, false);
  record.heldUntil = old.heldUntil;
  record.status = statusAfterReset(old.status);
  record.changed = true;
  // Empty counters stay while the record is held, or their format 1 keys would be carried over again.
  for (const { shape, window } of old.counters) {
    startCounter(claim.counter);
    const empty = pack(Stored.ShortHead, shape, claim.counter.generation, window, 0, 0);
    record.counters[record.counters.length] = storedCounter(empty, 0);
  }
  records[claim.keyIndex] = record;
  claim.status = undefined;
}

export function findWindow(claim: ScriptClaim): void {
  const { keyIndex, quota, details } = claim;
  let shortest = Infinity;
  for (const { shape, window, expiresAt } of recordAt(keyIndex).counters) {
    const windowMs = Math.abs(window);
    const isLonger = windowMs > (details.longerThanMs as number);
    if (shape === Shape.Counter + quota.kind && batch.now < expiresAt && isLonger)
      shortest = Math.min(shortest, windowMs);
  }
  claim.windowMs = shortest < Infinity ? shortest : 0;
}
