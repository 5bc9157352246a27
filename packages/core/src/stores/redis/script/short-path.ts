// Nearly every check asks for units that plainly fit, on a record that is one counter. In Lua a call costs as much as
// the arithmetic, so those go straight to the algorithm, with one claim for all of them.
import { decide } from "../../../kernel/decide.ts";
import { Kind, Operation, Verdict } from "../../../kernel/types.ts";
import { judge } from "../../../kernel/verdict.ts";
import { Bytes } from "../stored-format.ts";
import { type CheckFields, Format, LONG_HEAD, Mark } from "../wire-layout.ts";
import { batch, type ScriptClaim, startCounter } from "./batch.ts";
import { headOf, readCounter } from "./counter.ts";
import { unpackBytes } from "./lua.ts";
import { hasNoOldKey } from "./old-keys.ts";
import { savePlain } from "./plain-records.ts";
import { takeRemarks } from "./remarks.ts";
import { remember, undo } from "./undo.ts";

/** Carries out requests for as long as it can, and gives the position of the first that it has left alone. */
export function runShortPath(claims: ScriptClaim[], from: number): number {
  const { request, checksEnd, quotas, values, heads, reply, now } = batch;
  const claim = claims[0];
  const { counter } = claim;
  let requestAt = from;
  let { generation } = batch;
  let replied = reply.length;
  /** The checks of the current request that have been charged. */
  let count = 0;

  for (let at = from; at < checksEnd; ) {
    const [marked, quotaIndex, keyIndex, cost, next] = unpackBytes<CheckFields>(Format.Check, request, at);
    if (marked < Mark.Plain) break;
    const isLast = marked >= Mark.Plain + Mark.Last;
    const quota = quotas[quotaIndex];
    const { algorithm } = quota;
    const value = values[keyIndex];
    claim.quota = quota;
    claim.keyIndex = keyIndex;
    if (value === false) {
      if (!hasNoOldKey(claim)) break;
      startCounter(counter);
    } else if (!readCounter(counter, quota, heads[keyIndex] as string, value)) break;
    // A fixed window's list holds its grants.
    else if (value.length > Bytes.Head && quota.kind === Kind.FixedWindow) break;

    const used = algorithm.advance(counter, quota, now) + cost;
    let head: string;
    let remarks: string | undefined;
    if (used < quota.capacity) {
      algorithm.charge(claim, now, cost);
      if (!isLast) remember(count, keyIndex);
      head = headOf(counter, quota);
      savePlain(claim, head);
      if (used !== counter.used + counter.extra) {
        claim.used = used;
        remarks = takeRemarks(claim, true, false);
      }
    } else if (isLast && count === 0 && quota.ban === undefined) {
      claim.algorithm = algorithm;
      claim.cost = cost;
      claim.used = used - cost;
      // A flood is refused as soon as it has been judged.
      if (used > quota.capacity) judge(claim, now);
      const charged = claim.verdict === Verdict.Allowed && decide(Operation.Consume, claims, 1, now);
      head = headOf(counter, quota);
      if (counter.changed) savePlain(claim, head);
      counter.changed = false;
      remarks = takeRemarks(claim, charged, false);
    } else break;

    const answer = head.length === Bytes.ShortHead ? head : LONG_HEAD + head;
    reply[replied + count] = remarks === undefined ? answer : remarks + answer;
    count++;
    at = next;
    if (isLast) {
      requestAt = at;
      generation = batch.generation;
      replied += count;
      count = 0;
    }
  }

  batch.generation = generation;
  if (count > 0) undo(count);
  return requestAt;
}
