import { raiseAlerts } from "./period.ts";
import { holdProvisional, strike } from "./status.ts";
import { type Claim, Operation, Verdict } from "./types.ts";
import { judge } from "./verdict.ts";

/**
 * Carries out Consume, Attempt or Peek on the first `count` claims, which come as Allowed and with no wait or delay.
 * It is all or nothing: every claim is judged before any is charged. Returns whether those allowed were charged.
 */
export function decide(operation: Operation, claims: Claim[], count: number, now: number): boolean {
  let spend = operation !== Operation.Peek;
  for (let index = 0; index < count; index++) {
    const claim = claims[index];
    const { quota, algorithm } = claim;
    let used = 0;
    if (quota.capacity < Infinity) used = algorithm.advance(claim.counter, quota, now);
    else claim.cost = 0;
    claim.used = used;
    if (used + claim.cost > quota.capacity || algorithm.waitsWithRoom || claim.status !== undefined) {
      judge(claim, now);
      // A shadow rule has no say in the others' fate.
      if (claim.verdict !== Verdict.Allowed && !quota.shadow) spend = false;
    }
  }

  for (let index = 0; index < count; index++) {
    const claim = claims[index];
    const { quota, cost, verdict } = claim;
    if (verdict === Verdict.Allowed) {
      if (spend && cost > 0) {
        claim.algorithm.charge(claim, now, cost);
        claim.counter.changed = true;
        claim.used += cost;
        if (claim.details.provisional) holdProvisional(claim, now);
      }
      if (claim.used >= quota.capacity && quota.capacity > 0) {
        claim.waitMs = claim.algorithm.waitFor(claim.counter, quota, now, 1);
      }
    } else if (quota.ban !== undefined && operation === Operation.Consume) {
      if (verdict === Verdict.Limited || verdict === Verdict.TooCostly) strike(claim, quota.ban, now);
    }
    // A refusal too, as usage can reach a threshold with no charge: under a lowered limit, say.
    if (quota.alertAt !== undefined && operation !== Operation.Peek) raiseAlerts(claim, quota.alertAt);
  }
  return spend;
}
