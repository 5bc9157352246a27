// Carries out any request: it loads a claim for each check, hands them to the kernel, and saves them.
import { createAlgorithm } from "../../../kernel/algorithms/index.ts";
import { amend } from "../../../kernel/amend.ts";
import { decide } from "../../../kernel/decide.ts";
import { decides, followsUp } from "../../../kernel/operations.ts";
import { hasNotes } from "../../../kernel/period.ts";
import { type Algorithm, type Details, Kind, Operation } from "../../../kernel/types.ts";
import { type CheckFields, Format, Mark, PERIOD_BYTES, RECEIPT_BYTES } from "../wire-layout.ts";
import { batch, newClaim, type ScriptClaim } from "./batch.ts";
import { applyPeriod } from "./calendar.ts";
import { finish, load } from "./claims.ts";
import type { ScriptQuota } from "./counter.ts";
import { readDetails } from "./details.ts";
import { carryFormersOver } from "./former-windows.ts";
import { findWindow, reset } from "./full-claims.ts";
import { unpackBytes } from "./lua.ts";
import { applyOwnLimit } from "./own-limit.ts";
import { readReceipt } from "./receipt.ts";

const NO_DETAILS: Details = {};

/** For each algorithm, a claim for each of a request's checks. Tables are dear in Lua, so they are used again. */
const pools: Record<number, ScriptClaim[] | undefined> = {};
const algorithms: Record<number, Algorithm | undefined> = {};

function claimFor(quota: ScriptQuota, place: number): ScriptClaim {
  const pool = pools[quota.kind] ?? [];
  pools[quota.kind] = pool;
  if (pool[place] === undefined) {
    pool[place] = newClaim(quota, 0, 0);
    pool[place].algorithm = algorithms[quota.kind] ??= createAlgorithm(quota.kind);
  }
  return pool[place];
}

/** Carries out any operation but a decision. */
function runAlone(operation: Operation, claim: ScriptClaim): void {
  claim.used = 0;
  if (operation === Operation.Reset) reset(claim);
  else if (operation === Operation.FindWindow) findWindow(claim);
  else amend(operation, claim, batch.now);
}

/** Carries out one request and any that follow, and gives the position of the next that may take the short path. */
export function runLongPath(from: number): number {
  const { request, checksEnd, quotas, now } = batch;
  const claims: ScriptClaim[] = [];
  let at = from;
  let count = 0;

  while (at < checksEnd) {
    const [marked, quotaIndex, keyIndex, cost, next] = unpackBytes<CheckFields>(Format.Check, request, at);
    if (marked >= Mark.Plain && count === 0 && at > from) break;
    at = next;
    const quota = quotas[quotaIndex];
    const claim = claimFor(quota, count);
    claims[count] = claim;
    count++;
    claim.quota = quota;
    claim.keyIndex = keyIndex;
    claim.cost = cost;
    const operation: Operation = marked % Mark.HasDetails;
    let details = NO_DETAILS;
    // Lua has no bit operators, and each mark is twice the one before.
    if (marked % Mark.HasPeriod >= Mark.HasDetails) [details, at] = readDetails(request, at);
    claim.details = details;
    load(claim);
    if (marked % Mark.Last >= Mark.HasPeriod) {
      applyPeriod(claim, at);
      at += PERIOD_BYTES;
    }
    if (followsUp(operation)) {
      claim.details = { receipt: readReceipt(at) };
      at += RECEIPT_BYTES;
    }
    if (claim.isFull || (quota.kind === Kind.FixedWindow && hasNotes(claim.counter))) applyOwnLimit(claim);
    if (claim.isFull && quota.formers !== undefined) carryFormersOver(claim);

    const isDecision = decides(operation);
    if (!isDecision || marked % Mark.Plain >= Mark.Last) {
      let wentAhead = true;
      if (isDecision) wentAhead = decide(operation, claims, count, now);
      else runAlone(operation, claim);
      for (let index = 0; index < count; index++) finish(claims[index], wentAhead);
      count = 0;
    }
  }
  return at;
}
