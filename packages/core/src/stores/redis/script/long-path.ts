// Carries out any request: it loads a claim for each check, hands them to the kernel, and saves them.
import { amend } from "../../../kernel/amend.ts";
import { decide } from "../../../kernel/decide.ts";
import { alwaysCharges, decides } from "../../../kernel/operations.ts";
import { Kind, Operation } from "../../../kernel/types.ts";
import { Bytes } from "../stored-format.ts";
import { type CheckFields, Format, Mark, type PeriodFields } from "../wire-layout.ts";
import { batch, NO_DETAILS, newClaim, type ScriptClaim } from "./batch.ts";
import { finish, load } from "./claims.ts";
import { readDetails } from "./details.ts";
import { findWindow, reset, writeFullRecords } from "./full-claims.ts";
import { unpackBytes } from "./lua.ts";
import { applyOwnLimit, applyPeriod } from "./own-figures.ts";

/** Carries out any operation but a decision, and returns whether it gives a receipt. */
function runAlone(operation: Operation, claim: ScriptClaim): boolean {
  claim.used = 0;
  if (operation === Operation.Reset) reset(claim);
  else if (operation === Operation.FindWindow) findWindow(claim);
  else amend(operation, claim, batch.now);
  return alwaysCharges(operation);
}

/** Carries out one request and any that follow, and gives the position of the next that may take the short path. */
export function runLongPath(claims: ScriptClaim[], from: number): number {
  const { request, checksEnd, quotas, reply, now } = batch;
  let at = from;
  let count = 0;

  while (at < checksEnd) {
    const [marked, quotaIndex, keyIndex, cost, next] = unpackBytes<CheckFields>(Format.Check, request, at);
    if (marked >= Mark.Plain && count === 0 && at > from) break;
    at = next;
    const quota = quotas[quotaIndex];
    const claim = claims[count] ?? newClaim();
    claims[count] = claim;
    count++;
    claim.algorithm = quota.algorithm;
    claim.quota = quota;
    claim.keyIndex = keyIndex;
    claim.cost = cost;
    let details = NO_DETAILS;
    // Lua has no bit operators, and each mark is twice the one before.
    if (marked % Mark.HasPeriod >= Mark.HasDetails) [details, at] = readDetails(request, at);
    claim.details = details;
    load(claim);
    if (marked % Mark.Last >= Mark.HasPeriod) {
      const [start, end, after] = unpackBytes<PeriodFields>(Format.Period, request, at);
      at = after;
      applyPeriod(claim, start, end);
    }
    if (claim.isFull || (quota.kind === Kind.FixedWindow && claim.counter.log.length > Bytes.Head))
      applyOwnLimit(claim);

    const operation: Operation = marked % Mark.HasDetails;
    const isDecision = operation === Operation.Consume || decides(operation);
    if (!isDecision || marked % Mark.Plain >= Mark.Last) {
      const charged = isDecision ? decide(operation, claims, count, now) : runAlone(operation, claim);
      for (let index = 0; index < count; index++) reply[reply.length] = finish(claims[index], charged);
      count = 0;
    }
  }
  claims[0].details = NO_DETAILS;
  return at;
}

/** Only this path makes full records. Writing them through it spares the short one their definitions. */
export function writeLongPath(): void {
  writeFullRecords();
}
