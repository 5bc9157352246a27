// Nearly every record is one counter and nothing else. Those are read and written here, with no table made for them.
import { Bytes } from "../stored-format.ts";
import { batch, type ScriptClaim } from "./batch.ts";
import { digits, redis, sub } from "./lua.ts";

const enum Expiry {
  /** The value keeps its length too, so it is written in place. */
  Unchanged = -1,
}

/** When each key expires whose value has to be written whole. For the others, any new head is written in place. */
export const rewrites: Record<number, number | undefined> = {};

export function savePlain(claim: ScriptClaim, head: string): void {
  const { keyIndex } = claim;
  const { expiresAt, storedExpiresAt, log } = claim.counter;
  const { slackMs } = claim.quota;
  const value = batch.values[keyIndex];
  const keyExpiresAt = expiresAt > batch.now ? expiresAt + (-expiresAt % slackMs) : 0;
  const isShort = head.length === Bytes.ShortHead;
  const size = isShort ? Bytes.ShortHead : log.length;
  batch.heads[keyIndex] = head;
  if (
    value === false ||
    value.length !== size ||
    keyExpiresAt !== storedExpiresAt + (-storedExpiresAt % slackMs)
  )
    rewrites[keyIndex] = keyExpiresAt;
  else if (isShort || log === value) return;
  else rewrites[keyIndex] = rewrites[keyIndex] ?? Expiry.Unchanged;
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

export function setValue(key: string, value: string, expiresAt: number): void {
  if (expiresAt > batch.now) redis.call("SET", key, value, "PX", digits(expiresAt - batch.now));
  else redis.call("DEL", key);
}

export function writePlainRecords(): void {
  const { keys, values, heads } = batch;
  const { call } = redis;
  for (let index = 0, count = keys.length; index < count; index++) {
    const head = heads[index];
    const expiresAt = rewrites[index];
    if (expiresAt === undefined) {
      if (head !== values[index]) call("SETRANGE", keys[index], "0", head as string);
    } else if (expiresAt === Expiry.Unchanged)
      call("SETRANGE", keys[index], "0", currentValue(index) as string);
    else setValue(keys[index], currentValue(index) as string, expiresAt);
  }
}
