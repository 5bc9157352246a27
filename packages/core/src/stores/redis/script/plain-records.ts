// Nearly every record is one counter and nothing else. Those are read and written here, with no table made for them.
import { Bytes } from "../stored-format.ts";
import { batch, type ScriptClaim, startCounter } from "./batch.ts";
import { readCounter } from "./counter.ts";
import { digits, redis, sub } from "./lua.ts";
import { hasNoOldKey } from "./old-keys.ts";

const enum Join {
  /** Lua copies and hashes each new string. From this length, that costs more than writing the head by itself. */
  Longest = 120,
}

const EXPIRED = 0;

/** For each key whose expiry has to be set, the new one. */
export const expiries: Record<number, number | undefined> = {};

/** Returns whether the claim's record is its counter alone, or there is none. */
export function loadPlain(claim: ScriptClaim): boolean {
  const { counter, quota, keyIndex } = claim;
  const value = batch.values[keyIndex];
  if (value !== false) return readCounter(counter, quota, batch.heads[keyIndex] as string, value);
  if (!hasNoOldKey(claim)) return false;
  startCounter(counter);
  return true;
}

export function savePlain(claim: ScriptClaim, head: string): void {
  const { keyIndex } = claim;
  const { expiresAt, storedExpiresAt, log } = claim.counter;
  const { slackMs } = claim.quota;
  const value = batch.values[keyIndex];
  batch.heads[keyIndex] = head;
  // The head that a log starts with is passed over.
  if (head.length > Bytes.ShortHead) batch.values[keyIndex] = log;
  else if (value === false || value.length > Bytes.ShortHead) batch.values[keyIndex] = head;

  const { now } = batch;
  const later = expiresAt - storedExpiresAt;
  const isLive = value !== false && storedExpiresAt > now;
  if (isLive && later >= 0 && later <= -storedExpiresAt % slackMs && batch.keepsTtl) return;
  expiries[keyIndex] = expiresAt > now ? expiresAt + (-expiresAt % slackMs) : EXPIRED;
}

export function hasChanged(keyIndex: number): boolean {
  const stored = batch.stored[keyIndex];
  return batch.heads[keyIndex] !== stored || batch.values[keyIndex] !== stored;
}

/** The key's value, with the changes so far. */
export function currentValue(keyIndex: number): string | false {
  const head = batch.heads[keyIndex];
  const value = batch.values[keyIndex];
  if (head === value || head === false || head.length === Bytes.ShortHead) return head;
  return head + sub(value as string, Bytes.Head + 1);
}

/** From here on, the key is neither absent nor a plain record. */
export function takeOver(keyIndex: number): void {
  batch.stored[keyIndex] = "";
  batch.values[keyIndex] = "";
  batch.heads[keyIndex] = "";
  expiries[keyIndex] = undefined;
}

/** Formatting a number is slow, and a batch's keys mostly expire together. */
const lastExpiry = { at: 0, inMs: "" };

export function setValue(key: string, value: string, expiresAt: number): void {
  if (expiresAt <= batch.now) {
    redis.call("DEL", key);
    return;
  }
  if (expiresAt !== lastExpiry.at) {
    lastExpiry.at = expiresAt;
    lastExpiry.inMs = digits(expiresAt - batch.now);
  }
  redis.call("SET", key, value, "PX", lastExpiry.inMs);
}

export function writePlainRecords(): void {
  const { keys, stored, values, heads } = batch;
  const { call } = redis;
  for (let index = 0, count = keys.length; index < count; index++) {
    const head = heads[index] as string;
    const value = values[index] as string;
    const expiresAt = expiries[index];
    if (expiresAt === undefined && value === stored[index]) {
      if (head !== value) call("SETRANGE", keys[index], "0", head);
    } else {
      const isJoined = value.length <= Join.Longest;
      const whole = isJoined ? (currentValue(index) as string) : value;
      if (expiresAt === undefined) call("SET", keys[index], whole, "KEEPTTL");
      else setValue(keys[index], whole, expiresAt);
      if (!isJoined && expiresAt !== EXPIRED) call("SETRANGE", keys[index], "0", head);
    }
  }
}
