// Nearly every check asks for units from a record that is one counter. The build inlines all that those run through,
// once for each algorithm, and so keeps their claims in Lua's registers. For that, a claim must not be stored here,
// or passed to a function that is not inlined.
import { fixedWindow } from "../../../kernel/algorithms/fixed-window.ts";
import { slidingCounter } from "../../../kernel/algorithms/sliding-counter.ts";
import { slidingWindow } from "../../../kernel/algorithms/sliding-window.ts";
import { tokenBucket } from "../../../kernel/algorithms/token-bucket.ts";
import { admit, assess } from "../../../kernel/assess.ts";
import { logAlgorithm } from "../../../kernel/log/algorithm.ts";
import { appendFlat } from "../../../kernel/log/entries.ts";
import { Page } from "../../../kernel/log/tree.ts";
import { hasNotes } from "../../../kernel/period.ts";
import { type Algorithm, Kind, Operation, Verdict } from "../../../kernel/types.ts";
import {
  CHECK_BYTES,
  type CheckFields,
  Format,
  Mark,
  PERIOD_BYTES,
  RUN_BYTES,
  type RunFields,
} from "../wire-layout.ts";
import { batch, newClaim, type ScriptClaim } from "./batch.ts";
import { applyPeriod } from "./calendar.ts";
import { headOf, type ScriptQuota } from "./counter.ts";
import { lengthOf } from "./list.ts";
import { sub, unpackBytes } from "./lua.ts";
import { loadPlain, savePlain } from "./plain-records.ts";
import { copyQuota } from "./quota.ts";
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

    /** Gives no verdict if the check needs the long path, of which `isShort` may know too. */
    const runCheck = (
      algorithm: Algorithm,
      isShort: (claim: ScriptClaim) => boolean,
    ): Verdict | undefined => {
      const claim = newClaim(algorithm, quota, keyIndex, cost);
      const { counter } = claim;
      if (!loadPlain(claim)) return undefined;
      if (!isShort(claim)) return undefined;
      assess(claim, now);
      if (claim.verdict === Verdict.Allowed)
        admit(claim, now, spend && marked % Mark.HasDetails !== Operation.Peek ? cost : 0);
      else if (quota.ban !== undefined || quota.shadow) return undefined;

      const head = headOf(counter, quota);
      if (counter.changed) {
        if (marked < Mark.Plain + Mark.Last) remember(keyIndex);
        savePlain(claim, head);
      }
      addAnswer(claim, head, counter.changed, false);
      return claim.verdict;
    };

    const always = (): boolean => true;
    const fitsPage = (claim: ScriptClaim): boolean => lengthOf(claim.counter.log) < Page.Numbers;
    const beginsPeriod = (claim: ScriptClaim): boolean => {
      if (hasNotes(claim.counter)) return false;
      if (marked % Mark.Last >= Mark.HasPeriod) {
        applyPeriod(claim, next);
        next += PERIOD_BYTES;
      }
      return true;
    };

    const { kind } = quota;
    let verdict: Verdict | undefined;
    if (kind === Kind.SlidingWindow) verdict = runCheck(slidingWindow(), always);
    else if (kind === Kind.FixedWindow) verdict = runCheck(fixedWindow(), beginsPeriod);
    else if (kind === Kind.SlidingCounter) verdict = runCheck(slidingCounter(), always);
    else if (kind === Kind.SlidingLog) verdict = runCheck(logAlgorithm(appendFlat), fitsPage);
    else verdict = runCheck(tokenBucket(), always);

    if (marked === Mark.Run) {
      const [, length, first] = unpackBytes<RunFields>(Format.Run, request, next);
      if (verdict !== Verdict.Allowed) undoRequest();
      at = verdict === Verdict.Allowed ? first + length * CHECK_BYTES : first;
      requestAt = at;
    } else if (verdict === undefined) break;
    else if (verdict !== Verdict.Allowed && spend && at > requestAt) {
      undoRequest();
      at = requestAt;
      spend = false;
    } else if (marked >= Mark.Plain + Mark.Last) {
      at = next;
      requestAt = next;
      spend = true;
    } else {
      at = next;
      if (verdict !== Verdict.Allowed) spend = false;
    }
  }

  if (at > requestAt) undoRequest();
  return requestAt;
}
