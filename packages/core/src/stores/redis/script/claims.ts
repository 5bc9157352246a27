// Loads a claim for the kernel, and saves and answers it afterwards.
import { Kind, Verdict } from "../../../kernel/types.ts";
import type { ScriptClaim } from "./batch.ts";
import { headOf } from "./counter.ts";
import { loadFull, recordAt, saveFull } from "./full-claims.ts";
import { pagesOf } from "./pages.ts";
import { loadPlain, savePlain } from "./plain-records.ts";
import { addAnswer } from "./reply.ts";

export function load(claim: ScriptClaim): void {
  const { counter, quota } = claim;
  const { kind } = quota;
  if ((kind === Kind.SlidingLog || kind === Kind.Concurrency) && counter.pages === undefined) {
    counter.pages = pagesOf(() => recordAt(claim.keyIndex));
  }
  if (!loadPlain(claim)) loadFull(claim);
}

/** Saves what the kernel has changed, adds the answer, and leaves the claim ready for the next check. */
export function finish(claim: ScriptClaim, wentAhead: boolean): void {
  const { counter } = claim;
  const head = headOf(counter, claim.quota);
  let isLong = false;
  if (claim.isFull || claim.status !== undefined || counter.height > 0) {
    isLong = saveFull(claim).pageCount > 0;
    claim.isFull = false;
    claim.status = undefined;
    counter.height = 0;
  } else if (counter.changed) savePlain(claim, head);
  addAnswer(claim, head, wentAhead, isLong);

  counter.changed = false;
  claim.verdict = Verdict.Allowed;
  claim.waitMs = 0;
  claim.delayMs = 0;
  claim.banMs = 0;
  claim.alerts = 0;
  claim.capacity = undefined as unknown as number;
  claim.windowMs = undefined as unknown as number;
}
