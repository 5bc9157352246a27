// Nearly every check is about a record that is one counter. The build inlines all that those run through, and so keeps
// their claims in Lua's registers. For that, a claim must not be stored here, or passed to a function that is not inlined.
import { fixedWindow } from "../../../kernel/algorithms/fixed-window.ts";
import { leakyBucket } from "../../../kernel/algorithms/leaky-bucket.ts";
import { slidingCounter } from "../../../kernel/algorithms/sliding-counter.ts";
import { slidingWindow } from "../../../kernel/algorithms/sliding-window.ts";
import { tokenBucket } from "../../../kernel/algorithms/token-bucket.ts";
import { admit, assess } from "../../../kernel/assess.ts";
import { logAlgorithm } from "../../../kernel/log/algorithm.ts";
import { appendFlat, takeFromFlat } from "../../../kernel/log/entries.ts";
import { Page } from "../../../kernel/log/tree.ts";
import { hasNotes } from "../../../kernel/period.ts";
import { settle } from "../../../kernel/settle.ts";
import { type Algorithm, Kind, Operation, Verdict } from "../../../kernel/types.ts";
import {
  CHECK_BYTES,
  type CheckFields,
  Format,
  Mark,
  PERIOD_BYTES,
  RECEIPT_BYTES,
  RUN_BYTES,
  type RunFields,
} from "../wire-layout.ts";
import { batch, newClaim, startCounter } from "./batch.ts";
import { loadBlocked } from "./blocked-records.ts";
import { applyPeriod } from "./calendar.ts";
import { headOf, type ScriptQuota } from "./counter.ts";
import { lengthOf } from "./list.ts";
import { sub, unpackBytes } from "./lua.ts";
import { loadPlain, savePlain } from "./plain-records.ts";
import { copyQuota } from "./quota.ts";
import { readReceipt } from "./receipt.ts";
import { addAnswer, addPart } from "./reply.ts";
import { beginRequest, remember, undoRequest } from "./undo.ts";

/** Carries out requests for as long as it can, and gives the position of the first that it has left alone. */
export function runShortPath(from: number): number {
  const { request, checksEnd, quotas, now } = batch;
  let requestAt = from;
  /** A request's checks are charged as they come. If a later one is refused, it starts over and spends nothing. */
  let spend = true;

  /** The current check's, which is mostly that of the one before. */
  const quota = {} as ScriptQuota;
  let lastQuotaIndex = -1;

  let at = from;
  while (at < checksEnd) {
    let [marked, quotaIndex, keyIndex, cost, next] = unpackBytes<CheckFields>(Format.Check, request, at);
    if (marked < Mark.Plain) break;
    if (marked === Mark.Run) {
      beginRequest();
      addPart(sub(request, next, next + RUN_BYTES - 1));
    } else if (marked < Mark.Plain + Mark.Last && at === requestAt) beginRequest();
    if (quotaIndex !== lastQuotaIndex) {
      copyQuota(quotas[quotaIndex], quota);
      lastQuotaIndex = quotaIndex;
    }

    const operation: Operation = marked % Mark.HasDetails;
    const claim = newClaim(quota, keyIndex, cost);
    const { counter } = claim;

    const carryOut = (algorithm: Algorithm): void => {
      if (operation <= Operation.Peek) {
        assess(algorithm, claim, now);
        if (claim.verdict === Verdict.Allowed)
          admit(algorithm, claim, now, spend && operation !== Operation.Peek ? cost : 0);
      } else if (operation === Operation.Settle) {
        claim.used = algorithm.advance(counter, quota, now);
        settle(algorithm, claim, readReceipt(next), now);
        next += RECEIPT_BYTES;
      } else {
        startCounter(counter);
        counter.changed = true;
      }
    };

    /** Gives no verdict if the check needs the long path. */
    const runCheck = (): Verdict | undefined => {
      if (!loadPlain(claim) && (operation > Operation.Peek || !loadBlocked(claim))) return undefined;
      const { kind } = quota;
      if (kind === Kind.SlidingWindow) carryOut(slidingWindow());
      else if (kind === Kind.FixedWindow) {
        if (hasNotes(counter)) return undefined;
        if (marked % Mark.Last >= Mark.HasPeriod) {
          applyPeriod(claim, next);
          next += PERIOD_BYTES;
        }
        carryOut(fixedWindow());
      } else if (kind === Kind.SlidingCounter) carryOut(slidingCounter());
      else if (kind === Kind.SlidingLog) {
        if (lengthOf(counter.log) >= Page.Numbers) return undefined;
        carryOut(logAlgorithm(appendFlat, takeFromFlat));
      } else if (kind === Kind.LeakyBucket) carryOut(leakyBucket());
      else carryOut(tokenBucket());

      // Such a refusal counts towards a ban.
      if (claim.verdict !== Verdict.Allowed && claim.verdict !== Verdict.Blocked && quota.ban !== undefined)
        return undefined;
      const head = headOf(counter, quota);
      if (counter.changed) {
        if (marked < Mark.Plain + Mark.Last) remember(keyIndex);
        savePlain(claim, head);
      }
      addAnswer(claim, head, spend, false);
      return claim.verdict;
    };

    const verdict = runCheck();
    if (marked === Mark.Run) {
      const [, length, first] = unpackBytes<RunFields>(Format.Run, request, next);
      if (verdict !== Verdict.Allowed) undoRequest();
      at = verdict === Verdict.Allowed ? first + length * CHECK_BYTES : first;
      requestAt = at;
    } else if (verdict === undefined) break;
    else if (verdict !== Verdict.Allowed && spend && at > requestAt && !quota.shadow) {
      undoRequest();
      at = requestAt;
      spend = false;
    } else if (marked >= Mark.Plain + Mark.Last) {
      at = next;
      requestAt = next;
      spend = true;
    } else {
      at = next;
      if (verdict !== Verdict.Allowed && !quota.shadow) spend = false;
    }
  }

  if (at > requestAt) undoRequest();
  return requestAt;
}
