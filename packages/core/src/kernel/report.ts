import { type Claim, Operation, Verdict } from "./types.ts";

/**
 * Completes a claim's answer from its counter as the operation left it. It runs in Node for every
 * store, as Redis's one thread is shared by the whole fleet.
 */
export function report(operation: Operation, claim: Claim, now: number): void {
  if (operation >= Operation.Reset) return;
  claim.quota.algorithm.report(claim, now);
  if (claim.verdict !== Verdict.Allowed) return;
  claim.mark = claim.counter.expiresAt;
  claim.markDetail = claim.counter.used;
}
