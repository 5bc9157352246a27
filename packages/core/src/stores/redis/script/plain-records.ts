// Nearly every record is one counter and nothing else. Those are read and written here, with no table made for them.
import { Bytes } from "../stored-format.ts";
import { batch, type ScriptClaim, startCounter } from "./batch.ts";
import { readCounter } from "./counter.ts";
import { digits, hasKeepTtl, redis, sub } from "./lua.ts";
import { hasNoOldKey } from "./old-keys.ts";

const enum Expiry {
  Unchanged = -1,
  Passed = 0,
}

const enum Join {
  /** Lua copies and hashes each new string. From this length, that costs more than writing the head by itself. */
  Longest = 120,
}

/** When each key expires whose value has to be written whole. For the others, any new head is written in place. */
export const rewrites: Record<number, number | undefined> = {};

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
  const keyExpiresAt = expiresAt > batch.now ? expiresAt + (-expiresAt % slackMs) : Expiry.Passed;
  const isShort = head.length === Bytes.ShortHead;
  batch.heads[keyIndex] = head;
  if (value === false || keyExpiresAt !== storedExpiresAt + (-storedExpiresAt % slackMs))
    rewrites[keyIndex] = keyExpiresAt;
  else if (isShort ? value.length === Bytes.ShortHead : log === value) return;
  else rewrites[keyIndex] = rewrites[keyIndex] ?? (hasKeepTtl() ? Expiry.Unchanged : keyExpiresAt);
  // The head that it starts with is passed over.
  batch.values[keyIndex] = isShort ? head : log;
}

export function hasChanged(keyIndex: number): boolean {
  return rewrites[keyIndex] !== undefined || batch.heads[keyIndex] !== batch.values[keyIndex];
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
  batch.values[keyIndex] = "";
  batch.heads[keyIndex] = "";
  rewrites[keyIndex] = undefined;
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
  const { keys, values, heads } = batch;
  const { call } = redis;
  for (let index = 0, count = keys.length; index < count; index++) {
    const head = heads[index] as string;
    const expiresAt = rewrites[index];
    if (expiresAt === undefined) {
      if (head !== values[index]) call("SETRANGE", keys[index], "0", head);
    } else if (expiresAt === Expiry.Passed) call("DEL", keys[index]);
    else {
      const isJoined = (values[index] as string).length <= Join.Longest;
      const value = (isJoined ? currentValue(index) : values[index]) as string;
      if (expiresAt === Expiry.Unchanged) call("SET", keys[index], value, "KEEPTTL");
      else setValue(keys[index], value, expiresAt);
      if (!isJoined) call("SETRANGE", keys[index], "0", head);
    }
  }
}
