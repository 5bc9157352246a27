import { block, strike } from "./standing.ts";
import { type Claim, Operation, Verdict } from "./types.ts";

/** Finds whether one claim fits, and spends nothing. */
function judge(claim: Claim, now: number): void {
  const { quota, counter, cost } = claim;
  quota.algorithm.advance(counter, quota, now);
  if (cost > quota.capacity) {
    claim.verdict = Verdict.TooCostly;
    claim.waitMs = Infinity;
  } else {
    const waitMs = cost > 0 ? quota.algorithm.waitFor(counter, quota, now, cost) : 0;
    claim.verdict = waitMs > 0 ? Verdict.Limited : Verdict.Allowed;
    claim.waitMs = waitMs;
  }

  const standing = claim.home.standing;
  if (standing !== undefined && now < standing.blockedUntil) {
    claim.verdict = Verdict.Blocked;
    claim.waitMs = Math.max(claim.waitMs, standing.blockedUntil - now);
  }
}

/** All or nothing: every claim is judged before any is charged. A shadow rule has no say in the others' fate. */
function decide(operation: Operation, claims: Claim[], count: number, now: number): void {
  let spend = operation !== Operation.Peek;
  for (let index = 0; index < count; index++) {
    const claim = claims[index];
    judge(claim, now);
    if (claim.verdict !== Verdict.Allowed && !claim.quota.shadow) spend = false;
  }

  for (let index = 0; index < count; index++) {
    const claim = claims[index];
    const quota = claim.quota;
    if (claim.verdict === Verdict.Allowed) {
      if (spend && claim.cost > 0) {
        quota.algorithm.charge(claim, now, claim.cost);
        claim.counter.changed = true;
      }
    } else if (
      quota.ban !== undefined &&
      operation === Operation.Consume &&
      claim.verdict !== Verdict.Blocked
    ) {
      strike(claim, quota.ban, now);
      claim.home.changed = true;
    }

    quota.algorithm.report(claim, now);
    if (claim.used >= quota.capacity && claim.verdict === Verdict.Allowed && quota.capacity > 0) {
      claim.waitMs = quota.algorithm.waitFor(claim.counter, quota, now, 1);
    }
  }
}

function amend(operation: Operation, claim: Claim, now: number): void {
  const { quota, counter, home, cost } = claim;
  if (operation === Operation.Block) {
    block(home, now, cost);
    home.changed = true;
    return;
  }

  counter.changed = true;
  if (operation === Operation.Reset) {
    counter.expiresAt = 0;
    home.standing = undefined;
    home.changed = true;
    return;
  }

  quota.algorithm.advance(counter, quota, now);
  if (operation === Operation.Renew || cost < 0) quota.algorithm.refund(claim, now, Math.abs(cost));
  if (cost > 0) quota.algorithm.charge(claim, now, cost);
  quota.algorithm.report(claim, now);
}

/** Carries out one operation on the first `count` claims, whose counters the store has loaded. */
export function apply(operation: Operation, claims: Claim[], count: number, now: number): void {
  if (operation <= Operation.Peek) decide(operation, claims, count, now);
  else for (let index = 0; index < count; index++) amend(operation, claims[index], now);
}
