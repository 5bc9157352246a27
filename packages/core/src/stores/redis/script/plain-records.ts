// Nearly every record is one counter and nothing else. Those are read and written here, with no table made for them.
import { Bytes } from "../stored-format.ts";
import { batch, type ScriptClaim, startCounter } from "./batch.ts";
import { readCounter } from "./counter.ts";
import { isAsStored, withHead } from "./list.ts";
import { digits, redis, sub } from "./lua.ts";
import { hasNoOldKey } from "./old-keys.ts";

/** For each key whose expiry has to be set, the new one. 0 deletes the key. */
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
  const isShort = head.length === Bytes.ShortHead;
  if (value !== false && (isShort ? value.length === Bytes.ShortHead : isAsStored(log, value, Bytes.Head))) {
    batch.heads[keyIndex] = head;
  } else {
    const whole = withHead(head, log);
    batch.heads[keyIndex] = whole;
    batch.values[keyIndex] = whole;
  }

  // The key expires at the next multiple of `slackMs`, so its expiry can stay until the counter's passes that.
  const { now } = batch;
  const extendedMs = expiresAt - storedExpiresAt;
  const isLive = value !== false && storedExpiresAt > now;
  if (isLive && extendedMs >= 0 && extendedMs <= -storedExpiresAt % slackMs && batch.keepsTtl) return;
  expiries[keyIndex] = expiresAt > now ? expiresAt + (-expiresAt % slackMs) : 0;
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
    const value = values[index] as string;
    const before = stored[index] as string;
    const expiresAt = expiries[index];
    if (expiresAt !== undefined) setValue(keys[index], currentValue(index) as string, expiresAt);
    else if (value === before) {
      if (heads[index] !== before) call("SETRANGE", keys[index], "0", heads[index] as string);
    } else {
      const whole = currentValue(index) as string;
      // In place is quicker, but a value that grows in place takes twice its memory.
      if (whole.length === before.length) call("SETRANGE", keys[index], "0", whole);
      else call("SET", keys[index], whole, "KEEPTTL");
    }
  }
}
