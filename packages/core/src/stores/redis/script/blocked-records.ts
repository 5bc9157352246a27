// A blocked caller is often a flood, and a refusal changes nothing. So theirs is read without making a full record of it.
import type { Status } from "../../../kernel/types.ts";
import { Bytes, Shape, Stored } from "../stored-format.ts";
import { batch, type ScriptClaim } from "./batch.ts";
import { readCounter } from "./counter.ts";
import { Read } from "./full-record.ts";
import { sub, unpackBytes } from "./lua.ts";

/** Returns whether the claim's record is a block that lasts, with no override, and with its counter alone. */
export function loadBlocked(claim: ScriptClaim): boolean {
  const value = batch.values[claim.keyIndex];
  if (value === false || value.length < Bytes.Preamble + Bytes.Body || value.length >= Read.AtFirst)
    return false;
  const [shape, pageCount, bodyAt] = unpackBytes(Stored.Preamble, value, 1);
  const [, , blockedUntil, , , , , , , , overrideUntil, counterCount, keyLength, keyAt] = unpackBytes(
    Stored.Body,
    value,
    bodyAt,
  );
  const isBlocked = batch.now < blockedUntil && batch.now >= overrideUntil;
  if (shape !== Shape.Full || pageCount > 0 || counterCount !== 1 || !isBlocked) return false;
  claim.status = { blockedUntil } as Status;
  const counter = sub(value, keyAt + keyLength + Bytes.CounterPrefix);
  return readCounter(claim.counter, claim.quota, counter, counter);
}
