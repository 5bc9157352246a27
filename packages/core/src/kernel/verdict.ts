import { type Algorithm, type Claim, Verdict } from "./types.ts";

/** What to suggest where nobody can know when there will be room. */
export const RETRY_SOON_MS = 1000;

/** Finds whether a claim has to be refused, and for how long. */
export function judge(algorithm: Algorithm, claim: Claim, now: number): void {
  const { quota, cost, status } = claim;
  const room = quota.capacity + quota.overage;
  if (cost > room) {
    claim.verdict = Verdict.TooCostly;
    claim.waitMs = Infinity;
  } else if (cost > 0) {
    claim.waitMs = algorithm.waitFor(claim.counter, quota, now, cost);
    if (claim.waitMs > 0) claim.verdict = Verdict.Limited;
  }
  if (status === undefined) return;

  if (now < status.blockedUntil) {
    claim.verdict = Verdict.Blocked;
    claim.waitMs = Math.max(claim.waitMs, status.blockedUntil - now);
  } else if (claim.verdict === Verdict.Limited && now < status.provisionalUntil) {
    if (claim.used - status.provisional + cost > room) return;
    claim.verdict = Verdict.Pending;
    claim.waitMs = Math.min(claim.waitMs, RETRY_SOON_MS);
  }
}
