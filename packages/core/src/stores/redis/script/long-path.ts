// Carries out any request: it loads a claim for each check, hands them to the kernel, and saves them.
import { createAlgorithm } from "../../../kernel/algorithms/index.ts";
import { amend } from "../../../kernel/amend.ts";
import { decide } from "../../../kernel/decide.ts";
import { alwaysCharges, decides } from "../../../kernel/operations.ts";
import { hasNotes } from "../../../kernel/period.ts";
import { type Details, Kind, Operation } from "../../../kernel/types.ts";
import { type CheckFields, Format, Mark, PERIOD_BYTES } from "../wire-layout.ts";
import { batch, newClaim, type ScriptClaim } from "./batch.ts";
import { applyPeriod } from "./calendar.ts";
import { finish, load } from "./claims.ts";
import type { ScriptQuota } from "./counter.ts";
import { readDetails } from "./details.ts";
import { carryFormersOver } from "./former-windows.ts";
import { findWindow, reset } from "./full-claims.ts";
import { unpackBytes } from "./lua.ts";
import { applyOwnLimit } from "./own-limit.ts";

const NO_DETAILS: Details = {};

/** For each algorithm, a claim for each of a request's checks. Tables are dear in Lua, so they are used again. */
const pools: Record<number, ScriptClaim[] | undefined> = {};

function claimFor(quota: ScriptQuota, place: number): ScriptClaim {
  const pool = pools[quota.kind] ?? [newClaim(createAlgorithm(quota.kind), quota, 0, 0)];
  pools[quota.kind] = pool;
  pool[place] = pool[place] ?? newClaim(pool[0].algorithm, quota, 0, 0);
  return pool[place];
}

/** Carries out any operation but a decision, and returns whether it gives a receipt. */
function runAlone(operation: Operation, claim: ScriptClaim): boolean {
  claim.used = 0;
  if (operation === Operation.Reset) reset(claim);
  else if (operation === Operation.FindWindow) findWindow(claim);
  else amend(operation, claim, batch.now);
  return alwaysCharges(operation);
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
    let details = NO_DETAILS;
    // Lua has no bit operators, and each mark is twice the one before.
    if (marked % Mark.HasPeriod >= Mark.HasDetails) [details, at] = readDetails(request, at);
    claim.details = details;
    load(claim);
    if (marked % Mark.Last >= Mark.HasPeriod) {
      applyPeriod(claim, at);
      at += PERIOD_BYTES;
    }
    if (claim.isFull || (quota.kind === Kind.FixedWindow && hasNotes(claim.counter))) applyOwnLimit(claim);
    if (claim.isFull && quota.formers !== undefined) carryFormersOver(claim);

    const operation: Operation = marked % Mark.HasDetails;
    const isDecision = operation === Operation.Consume || decides(operation);
    if (!isDecision || marked % Mark.Plain >= Mark.Last) {
      const charged = isDecision ? decide(operation, claims, count, now) : runAlone(operation, claim);
      for (let index = 0; index < count; index++) finish(claims[index], charged);
      count = 0;
    }
  }
  return at;
}
