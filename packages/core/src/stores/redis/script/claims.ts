// Loads a claim for the kernel, and saves and answers it afterwards.
import { Kind } from "../../../kernel/types.ts";
import { Bytes } from "../stored-format.ts";
import { LONG_HEAD } from "../wire-layout.ts";
import { batch, type ScriptClaim, startCounter } from "./batch.ts";
import { headOf, readCounter } from "./counter.ts";
import { loadFull, recordAt, saveFull } from "./full-claims.ts";
import { hasNoOldKey } from "./old-keys.ts";
import { pagesOf } from "./pages.ts";
import { savePlain } from "./plain-records.ts";
import { takeRemarks } from "./remarks.ts";

export function load(claim: ScriptClaim): void {
  const { counter, quota, keyIndex } = claim;
  const { kind } = quota;
  if ((kind === Kind.SlidingLog || kind === Kind.Concurrency) && counter.pages === undefined) {
    counter.pages = pagesOf(() => recordAt(claim.keyIndex));
  }
  const value = batch.values[keyIndex];
  if (value === false && hasNoOldKey(claim)) startCounter(counter);
  else if (value === false || !readCounter(counter, quota, batch.heads[keyIndex] as string, value))
    loadFull(claim);
}

/** Saves what the kernel has changed, gives the answer, and leaves the claim ready for the next check. */
export function finish(claim: ScriptClaim, charged: boolean): string {
  const { counter } = claim;
  const head = headOf(counter, claim.quota);
  let isLong = false;
  if (claim.isFull || claim.status !== undefined || counter.height > 0) {
    isLong = saveFull(claim).pageCount > 0;
    claim.isFull = false;
    claim.status = undefined;
    counter.height = 0;
  } else if (counter.changed) savePlain(claim, head);
  counter.changed = false;

  const isPlainYes =
    charged &&
    claim.used === counter.used + counter.extra &&
    claim.waitMs + claim.delayMs + claim.alerts === 0 &&
    claim.capacity === undefined &&
    !isLong;
  const answer = head.length === Bytes.ShortHead ? head : LONG_HEAD + head;
  return isPlainYes ? answer : takeRemarks(claim, charged, isLong) + answer;
}
