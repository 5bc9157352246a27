// The two steps that a decision takes for each claim.
import type { Algorithm, Claim } from "./types.ts";
import { judge } from "./verdict.ts";

/** Gives a verdict on a claim, which comes as Allowed and with no wait or delay. It charges nothing. */
export function assess(algorithm: Algorithm, claim: Claim, now: number): void {
  const { quota } = claim;
  let used = 0;
  if (quota.capacity < Infinity) used = algorithm.advance(claim.counter, quota, now);
  else claim.cost = 0;
  claim.used = used;
  if (used + claim.cost > quota.capacity || algorithm.waitsWithRoom || claim.status !== undefined)
    judge(algorithm, claim, now);
}

/** For a claim that is allowed: charges these units, if any, and finds how long the next request would wait. */
export function admit(algorithm: Algorithm, claim: Claim, now: number, units: number): void {
  const { quota, counter } = claim;
  if (units > 0) {
    algorithm.charge(claim, now, units);
    counter.changed = true;
    claim.used += units;
  }
  if (claim.used >= quota.capacity && quota.capacity > 0)
    claim.waitMs = algorithm.waitFor(counter, quota, now, 1);
}
