import { block, strike } from "./standing.ts";
import { type Claim, Operation, Verdict } from "./types.ts";

/** Finds whether a claim has to be refused, and for how long. */
function judge(claim: Claim, now: number): void {
  const { quota, cost } = claim;
  if (cost > quota.capacity) {
    claim.verdict = Verdict.TooCostly;
    claim.waitMs = Infinity;
  } else if (cost > 0) {
    claim.waitMs = quota.algorithm.waitFor(claim.counter, quota, now, cost);
    if (claim.waitMs > 0) claim.verdict = Verdict.Limited;
  }

  const standing = claim.home.standing;
  if (standing !== undefined && now < standing.blockedUntil) {
    claim.verdict = Verdict.Blocked;
    claim.waitMs = Math.max(claim.waitMs, standing.blockedUntil - now);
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
}

/**
 * Carries out one operation on the first `count` claims. They come with their counters loaded, as
 * Allowed and with no wait or delay.
 */
export function apply(operation: Operation, claims: Claim[], count: number, now: number): void {
  if (operation > Operation.Peek) {
    for (let index = 0; index < count; index++) amend(operation, claims[index], now);
    return;
  }

  // All or nothing: every claim is judged before any is charged. A shadow rule has no say in the others' fate.
  let spend = operation !== Operation.Peek;
  for (let index = 0; index < count; index++) {
    const claim = claims[index];
    const quota = claim.quota;
    const used = quota.algorithm.advance(claim.counter, quota, now);
    claim.used = used;
    if (
      used + claim.cost > quota.capacity ||
      quota.algorithm.waitsWithRoom ||
      claim.home.standing !== undefined
    ) {
      judge(claim, now);
      if (claim.verdict !== Verdict.Allowed && !quota.shadow) spend = false;
    }
  }

  for (let index = 0; index < count; index++) {
    const claim = claims[index];
    const quota = claim.quota;
    if (claim.verdict === Verdict.Allowed) {
      const charged = spend ? claim.cost : 0;
      if (charged > 0) {
        quota.algorithm.charge(claim, now, charged);
        claim.counter.changed = true;
      }
      if (claim.used + charged >= quota.capacity && quota.capacity > 0) {
        claim.waitMs = quota.algorithm.waitFor(claim.counter, quota, now, 1);
      }
    } else if (
      quota.ban !== undefined &&
      operation === Operation.Consume &&
      claim.verdict !== Verdict.Blocked
    ) {
      strike(claim, quota.ban, now);
      claim.home.changed = true;
    }
  }
}
