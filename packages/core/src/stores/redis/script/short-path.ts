// Nearly every check asks for units from a record that is one counter. The build inlines all that those run through,
// once for each algorithm, and so keeps their claims in Lua's registers. For that, a claim must not be stored here,
// or passed to a function that is not inlined.
import { fixedWindow } from "../../../kernel/algorithms/fixed-window.ts";
import { slidingCounter } from "../../../kernel/algorithms/sliding-counter.ts";
import { slidingWindow } from "../../../kernel/algorithms/sliding-window.ts";
import { tokenBucket } from "../../../kernel/algorithms/token-bucket.ts";
import { admit, assess } from "../../../kernel/assess.ts";
import { logAlgorithm } from "../../../kernel/log/algorithm.ts";
import { appendFlat, dropFlat } from "../../../kernel/log/entries.ts";
import { Page } from "../../../kernel/log/tree.ts";
import { hasNotes } from "../../../kernel/period.ts";
import { type Algorithm, Kind, Verdict } from "../../../kernel/types.ts";
import { type CheckFields, Format, Mark, PERIOD_BYTES } from "../wire-layout.ts";
import { batch, newClaim } from "./batch.ts";
import { applyPeriod } from "./calendar.ts";
import { headOf } from "./counter.ts";
import { lengthOf } from "./list.ts";
import { unpackBytes } from "./lua.ts";
import { loadPlain, savePlain } from "./plain-records.ts";
import { addAnswer } from "./reply.ts";
import { remember, undo } from "./undo.ts";

/** Carries out requests for as long as it can, and gives the position of the first that it has left alone. */
export function runShortPath(from: number): number {
  const { request, checksEnd, quotas, now } = batch;
  let requestAt = from;
  let { generation, replyLength } = batch;
  /** A request's checks are charged as they come. If a later one is refused, it starts over and spends nothing. */
  let spend = true;

  let at = from;
  while (at < checksEnd) {
    const [marked, quotaIndex, keyIndex, cost, next] = unpackBytes<CheckFields>(Format.Check, request, at);
    if (marked < Mark.Plain) break;
    const isLast = marked >= Mark.Plain + Mark.Last;
    const hasPeriod = marked % Mark.Last >= Mark.HasPeriod;
    const quota = quotas[quotaIndex];
    const { kind } = quota;

    /** Gives no verdict if the check needs the long path. */
    const runCheck = (algorithm: Algorithm): Verdict | undefined => {
      const claim = newClaim(algorithm, quota, keyIndex, cost);
      const { counter } = claim;
      if (!loadPlain(claim) || (kind === Kind.FixedWindow && hasNotes(counter))) return undefined;
      if (kind === Kind.SlidingLog && lengthOf(counter.log) >= Page.Numbers) return undefined;
      if (hasPeriod) applyPeriod(claim, next);
      assess(claim, now);
      const isAllowed = claim.verdict === Verdict.Allowed;
      if (isAllowed) admit(claim, now, spend ? cost : 0);
      else if (quota.ban !== undefined || quota.shadow) return undefined;

      const head = headOf(counter, quota);
      if (counter.changed) {
        if (!isLast) remember(keyIndex);
        savePlain(claim, head);
      }
      addAnswer(claim, head, counter.changed, false);
      return claim.verdict;
    };

    let verdict: Verdict | undefined;
    if (kind === Kind.SlidingWindow) verdict = runCheck(slidingWindow());
    else if (kind === Kind.FixedWindow) verdict = runCheck(fixedWindow());
    else if (kind === Kind.SlidingCounter) verdict = runCheck(slidingCounter());
    else if (kind === Kind.SlidingLog) verdict = runCheck(logAlgorithm(appendFlat, dropFlat));
    else verdict = runCheck(tokenBucket());
    if (verdict === undefined) break;

    const startsOver = verdict !== Verdict.Allowed && spend && at > requestAt;
    if (verdict !== Verdict.Allowed) spend = false;
    at = hasPeriod ? next + PERIOD_BYTES : next;
    if (startsOver) {
      undo(generation, replyLength);
      at = requestAt;
    } else if (isLast) {
      requestAt = at;
      ({ generation, replyLength } = batch);
      batch.undoLength = 0;
      spend = true;
    }
  }

  undo(generation, replyLength);
  return requestAt;
}
